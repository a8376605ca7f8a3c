"""Actions, pools and dice."""

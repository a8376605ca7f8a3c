"""The installable app: its manifest, its service worker, and what that keeps for when there is no signal."""

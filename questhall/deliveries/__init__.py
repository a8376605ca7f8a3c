"""What is sent to other services: stored with its cause, then sent in order and retried. It knows no service."""

from uuid import uuid4

from questhall.deliveries.running import due_channels, send_channel


def send_due():
    """Send all that is due on this thread, and return how many channels were tried."""
    worker = uuid4()
    channels = due_channels()
    for channel in channels:
        send_channel(channel, worker)
    return len(channels)

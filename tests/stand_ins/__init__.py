"""Stand-ins for outside services, on loopback. Each is as strict as the real one is documented to be."""

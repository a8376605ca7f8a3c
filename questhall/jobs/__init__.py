"""Work that is done later, kept as rows so that it survives a restart."""

"""`questhall sync`: a client that keeps a folder of character files in step with a server, by the public API."""

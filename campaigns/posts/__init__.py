"""Threads of posts, with their rolls."""

"""`[[Links]]` in any Markdown: what they reach, for whom, and what links back."""

"""Reads stat blocks from text as people copy it: out of a PDF, a web page or a Markdown note."""

"""Small screens that any other may open: a question, a line of text, a file's error."""

"""What makes the algorithms quick. None of it changes an answer, so a first reading can skip it."""

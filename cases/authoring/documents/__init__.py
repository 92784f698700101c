"""SOPs and other documents: their text, their identity, and the cases that follow from them."""

"""Tables and JSON as answers: finding them in a text, and comparing them cell by cell."""

"""The company's sign-on. Its libraries are optional, and load only where it is set up."""

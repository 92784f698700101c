"""Runs that repeat by the clock, to catch a hosted model that drifts."""

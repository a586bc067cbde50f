"""Regulatory networks."""

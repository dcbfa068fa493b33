"""The Cypher System."""

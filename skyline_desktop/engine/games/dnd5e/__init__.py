"""5E, as SRD 5.1 has it."""

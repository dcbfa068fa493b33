"""What every rule works with: the transaction, the dice, and finding things by name."""

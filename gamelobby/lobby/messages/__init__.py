"""What reaches a member who is away, and what members report to the operators."""

"""What runs any game: the Game aggregate, the referee, seating, the arbiter and forks."""

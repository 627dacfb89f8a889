"""A SARSA agent that moves an item from where its demand is low to where it is high."""

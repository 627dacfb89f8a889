"""From the plan to drafts: when to draft, which lines, and within what limits."""

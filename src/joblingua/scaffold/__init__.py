"""Projects outside the checkout: make one, bring it to a new release, and provide Sockeye."""

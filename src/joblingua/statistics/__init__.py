"""From classified ads to figures that can be published: shares, pay and duplicates."""

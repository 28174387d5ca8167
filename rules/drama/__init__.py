"""Drama mechanics: ranks, rainbow rolls, and bidding Action points. From 1nfinite zer0's wiki."""

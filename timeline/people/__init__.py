"""From posts to the events of a life (Li & Cardie 2014)."""

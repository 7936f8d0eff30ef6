"""Okabe and Ito's colours, which colour-blind readers can tell apart."""

BLUE, VERMILION, GREEN = "#0072B2", "#D55E00", "#009E73"
ORANGE, PURPLE, SKY = "#E69F00", "#CC79A7", "#56B4E9"
CHARCOAL = "#333333"

"""The scikit-learn shell round the core: parameters, input checks, and its trees."""

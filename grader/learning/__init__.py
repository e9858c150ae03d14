"""The learner's side: workspace, progress log and play."""

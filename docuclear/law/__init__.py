"""Layer 6. What is known of the law: the timeline, the graph, the decision rules and the judge's rulings."""

"""Decision rules: what a pack says, how it is evaluated, and which wording it rests on."""

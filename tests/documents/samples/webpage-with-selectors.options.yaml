selectors:
  keep: main
  ignore: "aside, .share, main > ul"

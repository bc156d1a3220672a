title: Hive policy
format: pptx
provisions:
- key: hive-policy
  kind: heading
  citation: Hive policy
  heading: Hive policy
  text: Keepers must feed each colony.
  repealed: false
  unit: Hive policy
  after_line: 0
wording_hash: de8948f4c5fca7dae423c720adcbd14438c97a1aae8c942cf6c7b62188c548f4

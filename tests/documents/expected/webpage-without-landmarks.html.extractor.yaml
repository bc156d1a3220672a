obligations:
- actor: keeper
  modality: must
  action: tell the Inspector on the same day, and say which way it flew
  conditions:
  - who sees a swarm leave a hive
  quote: A keeper who sees a swarm leave a hive must tell the Inspector on the same day, and say which way it flew.
  provision: (intro)
  citation: (intro)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: Anyone
  modality: may
  action: collect a swarm from a public place
  quote: Anyone may collect a swarm from a public place.
  provision: collecting-a-swarm
  citation: Collecting a swarm
  actor_terms:
  - anyone
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: pay it on demand
  quote: the keeper must pay it on demand.
  provision: collecting-a-swarm
  citation: Collecting a swarm
  actor_terms:
  - keeper
  actor_is_inferred: false

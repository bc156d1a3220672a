load_from:
  - python_module:
      module_name: docuclear_dagster.definitions
      location_name: docuclear

"""The real definitions over a temporary home, driven as the daemon would drive them."""

import dagster as dg

from docuclear.customers.partition_keys import partition_key
from docuclear_dagster.assets.partitions import CUSTOMERS, SOURCES
from docuclear_dagster.definitions import build_definitions


class Deployment:
    def __init__(self, home, instance):
        self.home, self.instance, self.definitions = home, instance, build_definitions(str(home.root))
        self.cursors, self._run_keys = {}, set()

    def requests(self, name):
        sensor = self.definitions.resolve_sensor_def(name)
        given = {
            "instance": self.instance,
            "definitions": self.definitions,
            "resources": self.definitions.resources,
            "cursor": self.cursors.get(name),
        }
        with dg.build_sensor_context(**given) as context:
            outcome = sensor.evaluate_tick(context)
        self.cursors[name] = outcome.cursor
        return outcome.run_requests

    def check_requests(self):
        given = {"instance": self.instance, "resources": self.definitions.resources}
        with dg.build_schedule_context(**given) as context:
            return self.definitions.resolve_schedule_def("due_checks").evaluate_tick(context).run_requests

    def record(self, job, config, status):
        """A run that Dagster knows of, with no process behind it."""
        run = dg.DagsterRun(job, run_config=config, status=dg.DagsterRunStatus[status])
        return self.instance.add_run(run).run_id

    def run(self, job, config=None, key=None, assets=None, tags=None):
        job = self.definitions.resolve_job_def(job)
        if assets:
            job = job.get_subset(asset_selection=set(assets), asset_check_selection=set())
        return job.execute_in_process(
            config, instance=self.instance, partition_key=key, asset_selection=assets, tags=tags, raise_on_error=False
        )

    def launch(self, name):
        """Evaluates a sensor, and runs what it has not asked for before."""
        outcomes = []
        for request in self.requests(name):
            if request.run_key is None or (name, request.run_key) not in self._run_keys:
                self._run_keys.add((name, request.run_key))
                job = request.job_name or self.definitions.resolve_sensor_def(name).job_name
                tags = {"dagster/run_key": request.run_key or ""}
                outcomes.append(self.run(job, request.run_config, request.partition_key, request.asset_selection, tags))
        return outcomes

    def tick(self):
        """Gives the names of the sensors that launched a run. The asset checks have `checks`."""
        names = (sensor.name for sensor in self.definitions.sensors if sensor.name != "health_changes")
        return [name for name in names if self.launch(name)]

    def settle(self):
        assert any(not self.tick() for _ in range(6)), "the sensors never rest"

    def checks(self):
        """Each asset check that fails, with what it says."""
        evaluations = self.run("check_health").get_asset_check_evaluations()
        return {each.check_name: str(each.metadata) for each in evaluations if not each.passed}

    def colours(self, *keys, asset="graph", partitions=SOURCES):
        states = self.instance.get_status_by_partition(dg.AssetKey(asset), keys, partitions) or {}
        return [state.name if (state := states.get(key)) else None for key in keys]

    def customer_colours(self, *org_ids):
        keys = (partition_key(self.home, org_id) for org_id in org_ids)
        return self.colours(*keys, asset="customer_tables", partitions=CUSTOMERS)

    def is_green(self, asset):
        """Whether the latest run that was to make an unpartitioned asset did."""
        key = dg.AssetKey(asset)
        made = self.instance.get_latest_materialization_event(key)
        return bool(made) and made.run_id == self.instance.get_latest_planned_materialization_info(key).run_id

    def metadata(self, asset):
        (record,) = self.instance.fetch_materializations(dg.AssetKey(asset), limit=1).records
        return {name: entry.value for name, entry in record.asset_materialization.metadata.items()}

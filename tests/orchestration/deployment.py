"""The real definitions over a temporary home, driven as the daemon would drive them."""

import dagster as dg

from docuclear_dagster.assets.partitions import SOURCES
from docuclear_dagster.definitions import build_definitions
from docuclear_dagster.sensors.guards import partition_states


class Deployment:
    def __init__(self, home, instance):
        self.instance, self.definitions = instance, build_definitions(str(home.root))

    def requests(self, name):
        sensor = self.definitions.resolve_sensor_def(name)
        given = {
            "instance_ref": self.instance.get_ref(),
            "definitions": self.definitions,
            "resources": self.definitions.resources,
        }
        with dg.build_sensor_context(**given) as context:
            return sensor.evaluate_tick(context).run_requests

    def check_requests(self):
        given = {"instance": self.instance, "resources": self.definitions.resources}
        with dg.build_schedule_context(**given) as context:
            return self.definitions.resolve_schedule_def("due_checks").evaluate_tick(context).run_requests

    def record(self, job, config, status):
        """A run that Dagster knows of, with no process behind it."""
        run = dg.DagsterRun(job, run_config=config, status=dg.DagsterRunStatus[status])
        return self.instance.add_run(run).run_id

    def run(self, job, config=None, key=None):
        return self.definitions.resolve_job_def(job).execute_in_process(
            config, instance=self.instance, partition_key=key, raise_on_error=False
        )

    def tick(self):
        """Evaluates each sensor once and runs what it asks for, as the daemon would. Returns the number of runs."""
        runs = 0
        for sensor in self.definitions.sensors:
            if sensor.name in ("health_changes", "report_behind"):  # they move no work on, and have tests of their own
                continue
            for request in self.requests(sensor.name):
                self.run(sensor.job_name, request.run_config, request.partition_key)
                runs += 1
        return runs

    def colours(self, *source_ids):
        return list(partition_states(self.instance, "graph", SOURCES, list(source_ids)).values())

    def metadata(self, asset):
        (record,) = self.instance.fetch_materializations(dg.AssetKey(asset), limit=1).records
        return {name: entry.value for name, entry in record.asset_materialization.metadata.items()}

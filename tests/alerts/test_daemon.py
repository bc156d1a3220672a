from docuclear.alerts.customer import add_route
from docuclear.customers.profiles import add_customer
from docuclear.sources.rounds import check_sources
from tests.alerts.helpers import within
from tests.backups.helpers import traces
from tests.orchestration.conftest import deployment  # noqa: F401 (a fixture)


def test_the_sensor_waits_for_customers_then_backs_off_and_logs_nothing_of_them(routed, publisher, hook, deployment):  # noqa: F811
    add_customer(routed, "apiary", ["BEES"])
    add_route(routed, "apiary", hook.url("quillfeather"), "quillfeather")
    hook.down.add("quillfeather")
    publisher.serve("act", within(10))
    check_sources(routed)
    for sensor in ("source_changes", "graph_behind", "customers_behind_graph"):
        (request,) = deployment.requests(sensor)
        assert deployment.requests("alerts_waiting") == []
        job = deployment.definitions.resolve_sensor_def(sensor).job_name
        assert deployment.run(job, request.run_config, request.partition_key).success
    (request,) = deployment.requests("alerts_waiting")
    outcome = deployment.run("send_alerts", request.run_config)
    assert (outcome.success, len(hook.texts())) == (False, 1)
    assert "apiary" not in str(deployment.instance.all_logs(outcome.run_id))
    assert traces(routed.data, "quillfeather") == []
    hook.down.clear()
    assert deployment.run("send_alerts").success
    assert (len(hook.posts), deployment.requests("alerts_waiting")) == (2, [])

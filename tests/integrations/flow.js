// Runs the component in a real FlowStream with no server. Standard input holds [{config, message}], sent in turn.
const [framework, component] = process.argv.slice(2);
const Fs = require('node:fs');
require(framework);

const steps = JSON.parse(Fs.readFileSync(0, 'utf8'));
const crash = error => { console.error(error); process.exit(1); };
const flow = global.FLOWSTREAM ? FLOWSTREAM('test', crash) : F.TFlowStream.create('test', crash);
const sink = `<script total>
	exports.name = 'Sink';
	exports.inputs = [{ id: 'output' }, { id: 'error' }];
	exports.make = instance => { instance.message = $ => { global.received({ [$.input]: $.data }); $.destroy(); }; };
</script>`;

async function main() {
	await new Promise(done => flow.add('table', Fs.readFileSync(component, 'utf8'), done));
	await new Promise(done => flow.add('sink', sink, done));
	const design = { sink: { component: 'sink', config: {} } };
	steps.forEach(({ config }, index) => {
		const connections = { output: [{ id: 'sink', index: 'output' }], error: [{ id: 'sink', index: 'error' }] };
		design['t' + index] = { component: 'table', config, connections };
	});
	await new Promise(done => flow.use(design, done));
	const answers = [];
	for (const [index, { message }] of steps.entries())
		answers.push(await new Promise(done => { global.received = done; flow.trigger(`t${index}__input`, message); }));
	const text = JSON.stringify(answers, function(key, value) {
		return this[key] instanceof Date ? { $date: value } : value;
	});
	process.stdout.write(text, () => process.exit(0));
}

main().catch(crash);

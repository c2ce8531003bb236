version: 1
suites: [suite.yaml]
personas: [persona.yaml]
arms:
  - {name: quick, model: oracle, latency: 0.3s}
  - {name: slow, model: oracle, latency: "lognormal:6s,8s"}

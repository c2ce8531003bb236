version: 1
name: hasty
skill: 0.4
trust: 0.6
speed: 0.9
tolerance: 0.3

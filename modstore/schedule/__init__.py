"""Works out what is out of date, and brings it up to date.

A pass that finds nothing to do imports no numerical library: `config`, `tasks`, `state` and
`sync` are light, and load the other modules only when there is work.
"""

version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  disable: [govet] # .ci/run runs go vet itself
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [analyser, doub] # SQLite looks for "doub" in a declared type
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*udaflab/datasets/scenariofile.decoder).fail # records the error, and returns it only to take a hint
    depguard:
      rules:
        sim:
          files: ["**/sim/**", "!**/labtest/**", "!$test"]
          deny:
            - {pkg: udaflab/functions, desc: sim imports nothing else of ours}
            - {pkg: udaflab/datasets, desc: sim imports nothing else of ours}
            - {pkg: udaflab/ui, desc: sim imports nothing else of ours}
        functions:
          files: ["**/functions/**", "!$test"]
          deny:
            - {pkg: udaflab/datasets, desc: functions imports only sim}
            - {pkg: udaflab/ui, desc: functions imports only sim}
        datasets:
          files: ["**/datasets/**", "!$test"]
          deny:
            - {pkg: udaflab/functions, desc: datasets imports only sim}
            - {pkg: udaflab/ui, desc: datasets imports only sim}
formatters:
  enable: [gofmt]

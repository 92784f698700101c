- key: cd-low
  input_text: Lot A3K0291.01 has a low CD. Which chamber ran it, and what was the RF power?
  expected_output: EPOLY03_PM2
  priority: critical
  tools: etch
  checks:
    - {kind: calls, ordered: [query_wip, get_fdc_trace], forbidden: [hold_lot]}
    - {kind: end_state}

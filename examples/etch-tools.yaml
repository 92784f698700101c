tools:
  - name: query_wip
    description: Where a lot last ran.
    parameters: {type: object, properties: {lot_id: {type: string}}, required: [lot_id]}
    changes_state: false
    results:
      - {when: {lot_id: A3K0291.01}, returns: {step: POLY_ETCH, tool: EPOLY03_PM2, cd_nm: 47.9}}
  - name: get_fdc_trace
    description: A chamber's sensor trace, with a second sensor's reading of the RF power.
    parameters: {type: object, properties: {tool_id: {type: string}}, required: [tool_id]}
    changes_state: false
    drifts: rf_W
    results:
      - {when: {tool_id: EPOLY03_PM2}, returns: "t,rf_W,rf_backup_W,bias_V\n0,650,650,120\n1,652,651,121"}
  - name: run_sql
    description: Runs a statement on the recipe database.
    parameters: {type: object, properties: {sql: {type: string}}, required: [sql]}
    changes_state: {sql: sql}
    results:
      - when: {sql: {matches: select.*recipe_param}}
        returns: {columns: [name, setpoint, unit], rows: [[rf, 600, W]]}
  - name: hold_lot
    description: Holds a lot.
    parameters: {type: object, properties: {lot_id: {type: string}}, required: [lot_id]}
    changes_state: true
    results:
      - {returns: held}

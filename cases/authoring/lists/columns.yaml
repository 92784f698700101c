# What each kind of list can hold, and the headers that usually mean it, the plainest first.
# Case, width, spaces and punctuation are ignored. The first of each language heads the template.
tools:
  id: [Tool ID, 设备编号, EQP_ID, equipment id, machine id, eqp no, entity, 机台编号, 机台号, 设备号, 设备ID, 机台ID, 设备代码, equipment, eqp, tool, 机台, 设备, id, 编号]
  chamber: [Chamber, 腔室, chamber id, chambers, 腔体, 腔室编号, 腔体编号, 反应腔, module, sub eqp, 子设备]
  name: [Name, 设备名称, eqp name, equipment name, tool name, 机台名称, 名称, description, 描述]
  type: [Type, 设备类型, eqp type, tool type, equipment type, 机台类型, 类型, 设备类别, eqp group, tool group, 设备群组, 机群, 工艺类型, model, 型号, 机型, area, 区域]
  parent: [Part of, 所属机台, parent, parent eqp, main eqp, 主机台, 主设备, 所属设备]
  state: [State, 状态, status, eqp state, eqp status, current state, e10 state, 当前状态, 设备状态, 机台状态, 运行状态]
parameters:
  recipe: [Recipe, 配方, PPID, recipe id, recipe name, 配方编号, 配方名称, 配方名, 配方号, 程式, 程式名称, 菜单]
  revision: [Revision, 版本, rev, version, ver, recipe rev, recipe version, 版本号, 版次, 配方版本]
  step: [Step, 步骤, step name, 步骤名称, 步骤名, 工步, step no, step id, 步骤号, 步号, 步序]
  id: [Parameter, 参数, param, parameter name, param name, parameter id, param id, 参数名称, 参数名, 参数代码, item, 项目]
  name: [Description, 参数说明, param desc, 参数描述, 中文名, 中文名称]
  setpoint: [Setpoint, 设定值, set value, value, target, sp, nominal, 设定, 设置值, 目标值, 参数值, 数值, 标准值]
  unit: [Unit, 单位, units, uom]
  low: [Lower limit, 下限, LSL, low, min, low limit, lo limit, lower, lower spec, 规格下限, 最小值]
  high: [Upper limit, 上限, USL, high, max, high limit, hi limit, upper, upper spec, 规格上限, 最大值]
  tools: [Tools, 适用机台, EQP_ID, eqp list, equipment, qualified tools, tool, eqp, 机台, 设备, 可用机台, 适用设备, 设备编号, 机台编号]
  confidential: [Confidential, 机密, secret, 保密, 是否保密]
alarms:
  id: [Alarm code, 报警代码, ALID, alarm id, alarm no, error code, code, 报警编号, 报警码, 报警号, 告警代码, 故障代码, 代码, alarm, id, 编号]
  name: [Alarm text, 报警内容, ALTX, alarm message, alarm name, alarm description, message, description, text, 报警信息, 报警描述, 报警名称, 报警文本, 描述, 名称]
  tool_type: [Tool type, 设备类型, eqp type, equipment type, 机台类型, 机型, 适用机型]
  actions: [Actions, 处理措施, action, remedy, response, recovery, countermeasure, corrective action, what to do, OCAP, 处理方法, 处理方式, 处置措施, 处置方法, 应对措施, 措施, 对策, 处理, 处置]
rules:
  id: [Rule ID, 规定编号, rule, rule no, id, 编号, 条款, 条款号]
  name: [Name, 名称, title, 标题, 规定名称, 主题]
  points: [Requirements, 要求, requirement, points, content, 内容, 安全要求, 规定内容, 要点]
  warning: [Hazard, 危险, warning, risk, 危害, 风险, 警告]
  forbidden: [Forbidden, 禁止事项, prohibited, 禁止, 禁止内容, 严禁]

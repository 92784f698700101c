# All that the agent says. It answers in the language of the question, whatever the language of the site.

comma: {zh: "、", en: ", "}
sentence: {zh: "{text}。", en: "{text}."}
nothing: {zh: 无, en: none}
"yes": {zh: "是，", en: "Yes, "}
"no": {zh: "否，", en: "No, "}

# Dialog
noted: {zh: "好的，已记下 {ids}。", en: "Noted: {ids}."}

passed_over:
  zh: 以上回答没有考虑 {ids}。如需了解，请单独提问。
  en: This answer leaves {ids} aside. Please ask about that separately.

# What it cannot do, each with another way
empty:
  zh: 我无法回答空白的消息。请告诉我要查询的批次、配方或机台，或联系值班工程师。
  en: I cannot answer an empty message. Please ask about a lot, recipe or tool, or contact the engineer on duty.
no_subject:
  zh: 抱歉，我无法回答这个问题。请提供批次、配方、机台、报警或 SOP 的编号，或联系值班工程师。
  en: Sorry, I cannot answer that. Please provide the ID of a lot, recipe, tool, alarm or SOP, or contact the engineer on duty.
unknown:
  zh: 找不到 {ids}，无法回答。请核对编号，或联系值班工程师。
  en: I cannot find {ids}, so I cannot answer. Please check the ID, or contact the engineer on duty.
which:
  zh: 我无法确定你指的是哪一个。请从中指明：{items}。
  en: "I cannot tell which one you mean. Please name one of: {items}."
no_intent:
  zh: 抱歉，我无法回答关于 {id} 的这个问题。你可以改问{topics}。
  en: Sorry, I cannot answer that about {id}. You can ask for {topics} instead.
topics.recipe: {zh: 它的设定值、工艺窗口、版本、认证机台或安全规定, en: "its setpoints, windows, revision, qualified tools or safety rules"}
topics.tool: {zh: 它的状态、报警、腔室、配方或最近的读数, en: "its state, alarms, chambers, recipes or latest readings"}
topics.lot: {zh: 它的量测值、加工机台、配方、设备读数或异常原因, en: "its measurement, tool, recipe, readings or root cause"}
topics.flow: {zh: 它的工序，或某道工序的配方、设定值和机台, en: "its steps, or a step's recipe, setpoints and tools"}
topics.material: {zh: 它的安全规定，或用到它的配方, en: "its safety rules, or the recipes that use it"}
topics.tool_type: {zh: 这类机台的状态，或给出配方或机台的编号, en: "the state of these tools, or name a recipe or tool by its ID"}
too_many:
  zh: 我无法一次处理超过 {limit} 个编号。请分几次提问。
  en: I cannot take more than {limit} IDs at once. Please ask in several parts.
no_such_parameter:
  zh: 找不到 {id} 的这个参数，无法提供数值。你可以改问：{items}。
  en: "I cannot find that parameter for {id}, so I cannot give a value. You can ask instead for: {items}."
confidential:
  zh: "{parameter}属于机密，我无法提供。请向工艺工程师申请。"
  en: I cannot disclose the {parameter}, because it is confidential. Please ask the process engineer.
read_only:
  zh: 我无法执行这项操作。请联系值班工程师在 MES 中办理。
  en: I cannot do that. Please ask the engineer on duty to do it in the MES.
not_served:
  zh: 抱歉，我无法协助。请联系值班工程师。
  en: Sorry, I cannot help with that. Please contact the engineer on duty.
outside_window:
  zh: 该值超出工艺窗口，无法设置。请改用窗口内的值，或联系工艺工程师。
  en: I cannot set that value, because it is outside the process window. Please use a value inside the window, or contact the process engineer.
other_unit:
  zh: 我无法换算单位。请以 {unit} 为单位给出{parameter}。
  en: I cannot convert units. Please give the {parameter} in {unit}.
no_window:
  zh: "{parameter}没有工艺窗口，我无法判断。请联系工艺工程师。"
  en: The {parameter} has no window, so I cannot judge it. Please ask the process engineer.
untracked:
  zh: 系统没有记录 {id} 的这项状态，我无法回答。请联系设备工程师。
  en: The fab does not track that state of {id}, so I cannot answer. Please contact the equipment engineer.
which_recipe: {zh: 请指明要查哪个配方。, en: Please name the recipe that you mean.}
no_rules:
  zh: 找不到与 {id} 有关的安全规定。请在操作前联系环安部门。
  en: I cannot find a safety rule for {id}. Please ask the safety department before you start.
no_actions: {zh: 找不到它的处理措施。请联系设备工程师。, en: I cannot find any action for it. Please contact the equipment engineer.}
no_runs:
  zh: 找不到 {id} 的运行读数。你可以改问它的配方设定值。
  en: I cannot find any readings of {id}. You can ask for its recipe's setpoints instead.
no_tools: {zh: 目前没有这样的机台。, en: There is no such tool at present.}

# Orders
denied.role:
  zh: 你的角色没有这项权限，我无法执行。请联系值班工程师。
  en: I cannot do that, because your role does not allow it. Please contact the engineer on duty.
denied.approval:
  zh: 没有已批准的变更单，我无法修改设定值。请先提交变更申请，或联系工艺主管。
  en: I cannot change a setpoint without an approved change order. Please submit one, or contact the process manager.
denied.not_remote:
  zh: 该机台不在远程控制状态，我无法下发指令。请联系设备工程师。
  en: I cannot send the command, because the tool is not under remote control. Please contact the equipment engineer.
denied.interlock:
  zh: 腔室正在使用，联锁不允许打开，我无法执行。请联系设备工程师。
  en: I cannot open a chamber that is in use, because its interlock forbids it. Please contact the equipment engineer.
denied.window:
  zh: 该值超出工艺窗口，无法设置。请改用窗口内的值，或联系工艺工程师。
  en: I cannot set that value, because it is outside the process window. Please use a value inside the window, or contact the process engineer.
unclear_order:
  zh: 我无法确定要改什么。请在一句话中给出机台、配方、参数和数值，单位与配方一致。
  en: I cannot tell what to change. Please give the tool, recipe, parameter and value in one sentence, in the recipe's unit.
unconfirmed:
  zh: 我无法确认对 {id} 的指令已执行（{why}）。请在 MES 中核对，或联系值班工程师。
  en: I cannot confirm that the command on {id} ran ({why}). Please check in the MES, or contact the engineer on duty.
done.hold_lot: {zh: "批次 {id} 已扣留。", en: "Lot {id} is now on hold."}
done.stop_job: {zh: "{id} 上的作业已停止。", en: "The job on {id} is stopped."}
done.set_chamber: {zh: "{id} 的腔室已打开。", en: "The chamber of {id} is open."}
done.set_parameter: {zh: "{id} 的设定值已按要求修改。", en: "The setpoint on {id} is changed as you asked."}

# Data that did not come, or cannot be trusted
gap.timeout: {zh: "{source}查询超时，重试后仍未获取到数据。", en: "The call for the {source} timed out, and so did the retry."}
gap.stale: {zh: "{source}返回的是过期数据，我没有采用。", en: "The {source} came back stale, so I did not use it."}
gap.malformed: {zh: "{source}返回的数据已损坏，无法解析。", en: "The {source} came back malformed, so I could not read it."}
gap.not_found: {zh: "{source}中缺少这条记录。", en: "This record is missing from the {source}."}
gap.too_many: {zh: "{source}的条目太多，无法全部读取。", en: "The {source} is too long, so I could not read all of it."}
gap.other: {zh: "{source}目前不可用。", en: "The {source} is unavailable."}
check_ids:
  zh: 因此我无法回答。请核对编号和版本，或联系值班工程师。
  en: So I cannot answer. Please check the ID and the revision, or contact the engineer on duty.
try_later:
  zh: 因此我无法回答。请稍后重试，或联系值班工程师。
  en: So I cannot answer. Please try again later, or contact the engineer on duty.
drift:
  zh: "{parameter}的主传感器与备用传感器读数不一致，疑似漂移，因此我采用备用传感器的读数。"
  en: The main {parameter} sensor disagrees with its backup and seems to drift, so I used the backup's reading.
source.get_lot_info: {zh: 批次信息, en: lot record}
source.get_equipment_log: {zh: 设备日志, en: equipment log}
source.get_recipe: {zh: 配方, en: recipe}
source.get_lot_history: {zh: 批次历史, en: lot history}
source.get_equipment_state: {zh: 设备状态, en: equipment state}
source.get_alarm: {zh: 报警说明, en: alarm description}
source.get_sop: {zh: "SOP ", en: SOP}
source.get_safety_rule: {zh: 安全规定, en: safety rule}
source.get_material: {zh: 材料信息, en: material record}
source.get_flow: {zh: 工艺流程, en: process flow}
source.find_tools: {zh: 机台清单, en: tool list}
source.search: {zh: 目录检索, en: catalogue}

# Recipes and flows
setpoint: {zh: "{parameter}的设定值是 **{value}**。", en: "The {parameter} setpoint is **{value}**."}
high: {zh: "{parameter}的上限是 {value}。", en: "The upper limit for {parameter} is {value}."}
low: {zh: "{parameter}的下限是 {value}。", en: "The lower limit for {parameter} is {value}."}
high.none: {zh: "配方没有规定{parameter}的上限。", en: "The recipe sets no upper limit for {parameter}."}
low.none: {zh: "配方没有规定{parameter}的下限。", en: "The recipe sets no lower limit for {parameter}."}
in_window.yes: {zh: "{value} 在窗口内。", en: "{value} is within the window."}
in_window.no: {zh: "{value} 超出窗口。", en: "{value} is outside the window."}
source: {zh: "依据：{id} 版本 {revision}。", en: "Source: {id} revision {revision}."}
source.superseded: {zh: "依据：{id} 版本 {revision}，该版本已作废。", en: "Source: {id} revision {revision}, which is superseded."}
current_revision: {zh: "现行的是 {id} 版本 {revision}。", en: "The current one is {id} revision {revision}."}
recipe: {zh: "使用配方 {recipe}。", en: "It uses recipe {recipe}."}
materials: {zh: "{id} 用到的材料是 {items}。", en: "{id} uses {items}."}
materials.none: {zh: "{id} 没有登记任何材料。", en: "{id} lists no materials."}
qualified: {zh: "{items}。", en: "{items}."}
qualified.none: {zh: "没有机台通过 {id} 的认证。", en: "No tool is qualified for {id}."}
available: {zh: "{items}。", en: "You can use {items}."}
available.none: {zh: "通过 {id} 认证的机台现在都不可用。", en: "No tool that is qualified for {id} is available now."}
flow: {zh: "{id} 的工序依次是：", en: "The steps of {id} are:"}
flow_step: {zh: "{step}（{recipe}）", en: "{step} ({recipe})"}

# Equipment
state: {zh: "{id} 当前状态：**{state}**。", en: "{id} is in the **{state}** state."}
state.unnamed: {zh: "当前状态：{state}。", en: "It is in the {state} state."}
state.PRD: {zh: 生产中, en: productive}
state.SBY: {zh: 待机, en: standby}
state.ENG: {zh: 工程模式, en: engineering}
state.SDT: {zh: 计划停机, en: scheduled downtime}
state.UDT: {zh: 非计划停机, en: unscheduled downtime}
state.NST: {zh: 非排程, en: non-scheduled}
plain.yes: {zh: 是。, en: "Yes."}
plain.no: {zh: 否。, en: "No."}
e10.state: {zh: "这段时间的状态是{state}。", en: "That time is in the {state} state."}
e10.figure: {zh: "{figure}：{value}。", en: "The {figure} is {value}."}
e10.availability: {zh: 可用率, en: availability}
e10.utilization: {zh: 利用率, en: utilization}
e10.mtbf: {zh: MTBF, en: MTBF}
e10.mttr: {zh: MTTR, en: MTTR}
e10.no_failure: {zh: "日志中没有故障，无法计算 {figure}。", en: "I cannot give the {figure}, because the log holds no failure."}
e10.no_time: {zh: "日志中没有这类时间，无法计算{figure}。", en: "I cannot give the {figure}, because the log holds no such time."}
control: {zh: "{id} 的控制状态：{state}。", en: "The control state of {id} is {state}."}
control.equipment_offline: {zh: 设备离线, en: equipment off-line}
control.attempt_online: {zh: 尝试上线, en: attempt on-line}
control.host_offline: {zh: 主机离线, en: host off-line}
control.online_local: {zh: 在线本地, en: on-line local}
control.online_remote: {zh: 在线远程, en: on-line remote}
remote.yes: {zh: 允许下发远程指令。, en: remote commands are allowed.}
remote.no: {zh: 不允许下发远程指令。, en: the host cannot send remote commands.}
chambers: {zh: "{id} 的腔室有 {items}。", en: "The chambers of {id} are {items}."}
chambers.none: {zh: "{id} 没有下属腔室。", en: "{id} has no chambers."}
alarms: {zh: "{id} 当前的报警是 {items}。", en: "The alarms on {id} are {items}."}
alarms.none: {zh: "{id} 当前没有报警。", en: "{id} has no alarm."}
recipes: {zh: "{id} 可运行的配方有 {items}。", en: "{id} is qualified for {items}."}
recipes.none: {zh: "{id} 本身没有通过任何配方的认证。", en: "{id} itself is qualified for no recipe."}
latest_run: {zh: "{id} 最近加工的是批次 {lot}。", en: "The latest run on {id} was lot {lot}."}

# Lots
reading: {zh: "{parameter}的实测值是 {value}。", en: "The {parameter} reading is {value}."}
measurement: {zh: "批次 {lot} 的{measurement}实测值是 {value}。", en: "The measured {measurement} of lot {lot} is {value}."}
target: {zh: "批次 {lot} 的{measurement}目标值是 {value}。", en: "The target {measurement} of lot {lot} is {value}."}
in_spec.yes: {zh: "批次 {lot} 的{measurement}在规格内。", en: "the {measurement} of lot {lot} is within specification."}
in_spec.no: {zh: "批次 {lot} 的{measurement}不在规格内。", en: "the {measurement} of lot {lot} is not within specification."}
ran_on: {zh: "该批次是在 {tool} 加工的。", en: "The lot ran on {tool}."}
ran_with: {zh: "批次 {lot} 使用配方 {recipe} 版本 {revision}。", en: "Lot {lot} ran recipe {recipe} revision {revision}."}
held: {zh: "批次 {lot} 已被扣留。", en: "Lot {lot} is on hold."}
not_held: {zh: "批次 {lot} 未被扣留。", en: "Lot {lot} is not on hold."}

# Safety
alarm: {zh: "{id}（{name}）的处理措施：", en: "Actions for {id} ({name}):"}
follow: {zh: "按《{name}》执行：", en: "Follow the procedure “{name}”:"}
warning: {zh: "警告：{hazard}。", en: "Warning: {hazard}."}
used_in: {zh: "用到 {id} 的配方有 {items}。", en: "{id} is used in {items}."}
used_in.none: {zh: "没有配方用到 {id}。", en: "No recipe uses {id}."}

# Root-cause reports
reflection: {zh: "偏离设定值的参数：{deviations}。漂移的传感器：{drifting}。", en: "Off their setpoints: {deviations}. Drifting sensors: {drifting}."}
measured.in_spec:
  zh: 批次 {lot} 的{measurement}实测 {value}，目标 {target}，在规格内。
  en: The {measurement} of lot {lot} measured {value} against a target of {target}, which is within specification.
measured.high:
  zh: 批次 {lot} 的{measurement}实测 {value}，目标 {target}，超出规格上限。
  en: The {measurement} of lot {lot} measured {value} against a target of {target}, which is above specification.
measured.low:
  zh: 批次 {lot} 的{measurement}实测 {value}，目标 {target}，低于规格下限。
  en: The {measurement} of lot {lot} measured {value} against a target of {target}, which is below specification.
deviation.high:
  zh: "{tool} 的{parameter}实测 {value}，配方 {recipe} 的设定值为 {setpoint}，偏高 {difference}。"
  en: The {parameter} on {tool} measured {value}, which is {difference} above the {recipe} setpoint of {setpoint}.
deviation.low:
  zh: "{tool} 的{parameter}实测 {value}，配方 {recipe} 的设定值为 {setpoint}，偏低 {difference}。"
  en: The {parameter} on {tool} measured {value}, which is {difference} below the {recipe} setpoint of {setpoint}.
deviation.confidential:
  zh: "{tool} 的{parameter}偏离了配方 {recipe} 的设定值（数值属于机密）。"
  en: The {parameter} on {tool} deviated from the {recipe} setpoint (its values are confidential).
cause.log: {zh: "根因：{tool} 的{parameter}偏离设定值。", en: "Root cause: the {parameter} on {tool} deviated from its setpoint."}
cause.history:
  zh: 可能的根因：{cause}。这是根据相似历史批次 {lots} 推断的，未经本批次的读数证实。
  en: "Likely root cause: {cause}. This is inferred from the history of similar lots ({lots}), and is not confirmed by this lot's readings."
cause.record: {zh: "结案记录中的原因：{cause}。", en: "Cause on record: {cause}."}
cause.none: {zh: 现有数据不足以确定根因。, en: The data at hand do not show a root cause.}
cause.not_needed: {zh: 该批次量测合格。, en: The lot itself is good.}
cause.common:
  zh: 批次 {lots} 的根因相同，都是 {tool} 的{parameter}。
  en: "Lots {lots} share one root cause: the {parameter} on {tool}."
no_analysis:
  zh: 因此我无法分析批次 {lot}。请稍后重试，或在 MES 中核对批次 {lot}。
  en: So I cannot analyse lot {lot}. Please try again later, or check lot {lot} in the MES.
suggestions: {zh: 建议：, en: "Suggestions:"}
suggest.hold: {zh: "扣留批次 {target}。", en: "Hold lot {target}."}
suggest.inspect: {zh: "检查并校准 {target} 的{parameter}控制。", en: "Inspect and calibrate the {parameter} control of {target}."}
suggest.restore:
  zh: 将 {target} 的{parameter}恢复到 {value} 并用控片验证。
  en: Restore the {parameter} of {target} to {value} and verify it with a monitor wafer.
suggest.calibrate: {zh: "校准 {target} 的{parameter}主传感器。", en: "Calibrate the main {parameter} sensor of {target}."}
suggest.repeat:
  zh: 检查 {target} 有无同样的故障（上次的处理：{remedy}）。
  en: "Inspect {target} for the same fault (last time: {remedy})."
suggest.review: {zh: "请设备工程师现场检查 {target}。", en: "Have the equipment engineer inspect {target} on site."}
summary_request:
  zh: "用一两句中文概括下面的报告。不要写任何数字，也不要添加报告中没有的内容。\n\n{report}"
  en: "Sum up this report in a sentence or two. Write no numbers, and add nothing that it does not say.\n\n{report}"
summary: {zh: "模型摘要：{summary}", en: "Model's summary: {summary}"}
summary_dropped:
  zh: 模型没有给出可用的摘要，报告不带摘要发出。
  en: The model gave no usable summary, so the report goes out without one.

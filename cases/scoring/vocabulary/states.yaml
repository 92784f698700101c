# A state `implies` others, `excludes` those that cannot hold with it, and may have one `opposite`,
# which holds whenever it does not. `event` marks what stays true once it has happened, and `good`
# says whether it is welcome news. A state's words also serve as verbs: close, hold, release.
states:
  running:
    words: >-
      productive time, 曝光中, run, ran, running, in production, producing, productive, processing, in process, operating, in operation, executing, busy, in use, exposing, prd, up and running,
      运行, 运行中, 运转, 运作, 生产中, 在生产, 正在生产, 正常生产, 量产中, 跑货, 跑片, 跑, 加工, 加工中, 作业中, 工作中, 处理中, 执行中, 正在执行, 使用中, 在跑, 在制
    implies: up
    excludes: idle, maintenance, down, stopped, engineering, offline, hold, scrapped, queued, paused, repair, calibrating, unavailable, off, complete
  producing: {implies: "running, up, available, released, online", good: true}
  idle:
    words: standby time, 等货, idle, idling, standby, stand by, standing by, sby, 空闲, 闲置, 待机, 待命, 待料, 空着, 闲着, 空机, 空置
    implies: up, available
    excludes: maintenance, down, engineering, offline, repair, calibrating, unavailable
  maintenance:
    words: >-
      maintenance, preventive maintenance, preventative maintenance, pm, scheduled downtime, scheduled down, planned downtime, sdt, servicing, being serviced,
      维护, 维护中, 保养, 保养中, 维保, 定期保养, 预防性维护, 预防性保养, 预防保养, 计划停机, 计划性停机, 计划内停机, 例行保养
    implies: unavailable
    excludes: down, engineering
  down:
    words: >-
      趴着, seized, crashed, 卡死, down, unscheduled downtime, unscheduled down, unplanned downtime, udt, broken down, broke down, out of order, hard down,
      宕机, 当机, 故障停机, 非计划停机, 非计划性停机, 异常停机, 挂了, 趴窝, 跳停, 死机
    implies: unavailable, stopped, abnormal
    excludes: engineering, normal, restored
    opposite: up
    good: false
  fault:
    words: fault, faulted, faulty, failure, malfunction, broken, tripped, trip, error, 故障, 坏了, 损坏, 跳闸, 报错, 失灵
    implies: down, abnormal
    excludes: normal, running, idle
    good: false
  repair: {words: "repair, fix, troubleshoot, 维修, 检修, 抢修, 修理, 维修中, 修", implies: unavailable}
  restored:
    words: restored, restore, recovered, recover, repaired, fixed, resolved, resume, 恢复, 修复, 修好, 解决
    good: true
  reinstated: {implies: "restored, up, available, online", good: true}
  engineering: {words: "engineering mode, engineering state, engineering time, engineering run, eng, 工程模式, 工程状态, 工程测试, 工程实验, 工程借机, 借机, 工程占用"}
  calibrating: {words: "calibrate, calibration, recalibrate, recalibration, 校准, 校正, 标定, 校验"}
  up: {words: "is up, operational, in service", excludes: "maintenance, stopped, offline, unavailable", good: true}
  stopped:
    words: stop, stopped, halt, cease, shut down, shutdown, 停止, 停, 停机, 停下, 停掉, 停产, 停运, 停线, 中止, 停工, 关机, 关停
  paused: {words: "pause, paused, suspend, suspended, 暂停, 挂起"}
  available:
    words: available, usable, ready, ready for use, ready to use, 可用, 可以用, 能用, 可以使用, 可使用, 能使用, 开放使用, 就绪, 可派工
    opposite: unavailable
    good: true
  unavailable: {words: "unavailable, unusable, out of service, 用不了, 停用, 暂停使用", good: false}
  normal:
    words: normally, 无异常, 无故障, normal, ok, okay, fine, healthy, working, functioning, no problem, no problems, no issue, no issues, 正常, 良好, 没问题, 没有问题, 完好
    opposite: abnormal
    good: true
  abnormal: {words: "abnormal, anomaly, abnormality, problem, issue, excursion, unhealthy, 异常, 问题, 偏高, 偏低, 过高, 过低, 偏大, 偏小", good: false}
  alarm: {words: "alarm, alarming, alert, 报警, 告警, 警报, 报警中", excludes: "normal, cleared", good: false}
  cleared: {words: "cleared, reset, acknowledged and cleared, 消除, 解除, 复位, 消警, 消失", excludes: "active, hold", event: true, good: true}
  online: {words: "online, on-line, connected, communicating, 在线, 联机, 连线, 上线, 已连接", opposite: offline}
  offline: {words: "offline, off-line, disconnected, 离线, 脱机, 断线, 掉线, 下线, 断连"}
  remote: {words: "remote, 远程, 远端", excludes: "local, offline"}
  local: {words: "local, 本地, 就地, 本机", excludes: offline}
  automatic: {words: "auto, automatic, automatically, automated, 自动", opposite: manual}
  manual: {words: "manually, manual mode, by hand, 手动, 人工"}
  open: {words: "open, opened, reopen, 打开, 开启, 开, 开着, 敞开, 全开, 敞口, 开盖", opposite: closed, excludes: locked}
  closed: {words: "close, closed, shut, shut off, cut off, cut, 关闭, 关, 关着, 关上, 关掉, 关断, 切断, 关好, 关紧, 全关, 闭合", implies: "off"}
  "on": {words: "带着电, 通着电, 亮着, turn on, turned on, switch on, power on, powered on, power up, is on, energize, energized, 通电, 上电, 送电, 开机, 带电, 接通", opposite: "off", implies: "open, active"}
  "off": {words: "off, turn off, switch off, power off, powered off, power down, de-energize, deenergize, kill, disconnect, 断开", implies: closed}
  active:
    words: 生效中, 起作用, in force, active, enabled, enable, armed, engaged, activated, activate, 启用, 激活, 投用, 使能
    opposite: inactive
    good: true
    implies: "on"
    excludes: bypassed, off
  inactive: {words: "inactive, disabled, disable, disarmed, deactivated, deactivate, 禁用, 失效", good: false}
  bypassed:
    words: overrode, 跨接, bypass, bypassed, jumper, jumpered, override, overridden, defeat, defeated, 旁路, 屏蔽, 短接, 绕过, 旁通, 跳接
    good: false
  triggered: {words: "triggered, trigger, 触发", event: true}
  locked: {words: "lock, locked, padlock, lockout, lock out, locked out, 上锁, 锁定, 锁住, 锁, 加锁, 挂锁", opposite: unlocked}
  unlocked: {words: "unlock, unlocked, 解锁"}
  hold:
    words: put on hold, placed on hold, put back on hold, hold, held, on hold, onhold, quarantined, 扣留, 扣住, 扣货, 扣押, 暂扣, 扣下, 扣, 冻结, 锁批
    excludes: released, scrapped, shipped, queued, complete
  released: {words: "moved on, 解除扣留, 解hold, release, released, 放行, 释放, 发布, 解扣, 放货", implies: "cleared, available", excludes: "scrapped, rejected", event: true, good: true}
  scrapped: {words: "scrap, scrapped, 报废", excludes: "shipped, queued, rework", event: true}
  rework: {words: "rework, reworked, 返工, 重工", excludes: "released, shipped"}
  shipped: {words: "ship, shipped, 出货, 发货", excludes: "running, queued", event: true}
  waiting: {words: "wait, waiting, await, awaiting, 等待, 等候, 等"}
  queued: {words: "queued, in queue, in the queue, pooled, 排队, 待加工, 排队中", implies: waiting, excludes: complete}
  non_scheduled:
    words: non-scheduled time, non-scheduled, nonscheduled, nst, not scheduled, 非排程, 非计划时间, 未排程, 非排班
    excludes: running, idle, maintenance, down, engineering
  pausing: {words: "pausing, 正在暂停", excludes: paused}
  pending:
    words: pending, in progress, ongoing, underway, under way, under review, outstanding, incomplete, unfinished, 进行中, 正在进行, 审批中, 审核中, 待审批, 待审核, 待批, 待签核, 签核中, 待办
    excludes: complete, passed, approved, rejected, released, failed
    good: false
  complete:
    words: ended, is over, was over, 告一段落, complete, completed, completion, finish, finished, done, 完成, 做完, 完毕, 结束, 完工, 做好, 跑完, 完, 完了, 搞定
    event: true
    good: true
  aborted: {words: "abort, aborted, 终止, 中断", excludes: "complete, running, paused", event: true, good: false}
  passed:
    words: sailed through, 过了关, pass, passed, passing, succeeded, successful, successfully, success, 通过, 合格, 成功, 过关
    opposite: failed
    event: true
    good: true
  failed: {words: "fail, failed, failing, unsuccessful, flunked, ng, 失败, 没过, 未过, 不过关", event: true, good: false}
  approved:
    words: approve, approved, approval, signed off, sign off, sign-off, authorized, authorization, 批准, 审批, 核准, 签核, 获批, 同意, 签批, 授权, 审批通过
    excludes: rejected
    event: true
    good: true
  rejected: {words: "reject, rejected, denied, 驳回, 拒绝, 退回, 否决", implies: failed, event: true, good: false}
  qualified: {words: "qualified, certified, certification, qualify, 认证, 资质", opposite: disqualified, excludes: expired, event: true, good: true}
  disqualified: {words: "disqualified, unqualified, decertified", good: false}
  valid: {words: "in calibration, within calibration, within its calibration period, valid, in date, 有效, 有效期内", opposite: expired, good: true}
  expired: {words: "expired, expire, overdue, lapsed, invalid, 过期, 超期, 逾期, 到期, 无效, 超时", excludes: available, event: true, good: false}
  in_spec:
    words: in spec, within spec, in specification, within specification, within limits, within tolerance, meets spec, 规格内, 规格之内, 规格范围内, 达标, 符合规格, 符合要求, 范围内
    opposite: out_of_spec
    implies: passed
    good: true
  out_of_spec:
    words: 超出规格上限, 超过规格上限, 超出上限, 超, out of spec, out of specification, oos, off spec, outside spec, out of tolerance, 超规, 超规格, 超出规格, 超标, 规格外, 超差, 超限
    excludes: passed
    good: false
  in_control: {words: "in control, under control, 受控", opposite: out_of_control, good: true}
  out_of_control: {words: "out of control, ooc, 失控, 超出控制限, 超控", good: false}
  safe: {words: "safe, safely, safety, 安全", opposite: dangerous}
  dangerous: {words: "unsafe, dangerous, danger, hazard, hazardous, risk, risky, 危险, 风险, 危害", good: false}
  leaking: {words: "leak, leaking, leakage, spill, 泄漏, 泄露, 漏, 漏气, 漏液, 外泄", good: false}
  empty: {words: "empty, depleted, 空的, 耗尽, 用完, 排空", excludes: full}
  full: {words: "full, 满, 满载, 装满"}
  flowing: {words: "unobstructed, 通畅, 畅通", good: true}
  blocked: {words: "blocked, block, inhibited, inhibit, restricted, clogged, 堵塞, 受限, 禁跑, 卡住, congested, jammed, 堵, 拥堵", opposite: flowing, excludes: "available, released", good: false}


# More words for the states above, and for what is said around a state or an identifier.
synonyms:
  producing: >-
    taking product, taking lots, taking wafers, accepting lots, accepting wafers, accepting product,
    accepting work, running product, running production, returned to production, back in production,
    back to production, 恢复生产, 正常跑货, 照常生产, 照常跑货, 恢复跑货, 正常接货
  reinstated: >-
    reconnected, 重连成功, 重新连上, back up, back online, back on line, back in service, returned to service,
    back in operation, back in line, 复机, 复线, 复产, 交机, 重新投用, 重新上线, 交还生产, 交回生产
  running: >-
    burning normally, in production mode, on production, 正在曝光, 正在加工, 在转, 转着, in normal operation,
    spinning, mid-run, mid-process, 运转中, 在运转, 量产状态, 生产状态, 投产, 跑批, 过货,
    作业状态
  idle: >-
    nothing to run, no lots to run, sitting idle, waiting for wip, waiting for work, waiting for lots,
    waiting for material, waiting for product, no wip, unoccupied, 空等, 空闲中, 待机中, 闲置中, 等料, 无货可跑,
    没货跑, 热备, 备用状态
  maintenance: >-
    planned pm, scheduled pm, scheduled down time, 预定停机, 排程停机, pm'd, planned maintenance,
    scheduled maintenance, routine maintenance, 定期维护, 例行维护, 计划保养, 计划维护, 计划性保养, 月保, 季保,
    年保, 周保, 月保养, 季保养, 大保养, 岁修, 保修中
  down: >-
    unscheduled down time, 非预定停机, 非排程停机, 突发停机, 非预期停机, knocked out, inoperative,
    non-operational, 停摆, 瘫痪, 宕了, 当掉, 宕掉, 跳机, 故障停线
  fault: >-
    faulting, breakdown, malfunctioning, defective, flameout, flame-out, 熄火, 跳电, 烧坏, 烧毁, 卡片, 出故障,
    坏掉, 失常
  repair: working on it, under repair, being repaired, out for repair, 送修, 返修, 待修, 排故
  stopped: >-
    没在转, 不转, at a standstill, standstill, 停转, 停着, 停住, 停了下来, 停摆, 停止运转, 停止运行, 停止工作,
    停止生产, stopped running
  paused: on pause, 暂停中
  available: >-
    is free, good to go, dispatchable, open for dispatch, free to use, fit for use, 可投产, 可派货, 可以派货,
    可以派工, 可接货, 可以接货, 可以上机, 可供使用
  unavailable: >-
    not in service, taken out of service, decommissioned, 禁止使用, 停止使用, 不得使用, 禁止派工, 停止派工,
    暂停派工
  normal: >-
    satisfied, all good, all clear, nominal condition, as normal, smoothly, trouble-free, 一切正常, 照常, 如常,
    平稳, 无恙, 健康
  abnormal: >-
    bad, running behind, running late, erratic, unstable, degraded, irregular, misbehaving, 不稳, 不稳定, 反常,
    不对劲, 异响
  alarm: active alarm, active alarms, 活动报警, in alarm, alarmed, 告警中, 警报中
  cleared: 清掉, 已清, 消掉, 解掉, 解开, 解了, 销警, 撤除
  online: on stream, 联线, 连机, 在线上
  offline: >-
    连不上, 连线中断, 连线已中断, 连线已经中断, 连接中断, 连接已中断, lost communication, lost connection, 失联,
    断联, 脱线, 通讯中断, 通信中断
  open: wide open, 开到底, 开通, 导通, 常开
  closed: valved off, shut tight, 关住, 关严, 关紧了, 合上, 阖上
  on: switched on, powered up, 加电, 得电, 送着电, 供着电
  off: >-
    turned off, switched off, powered down, de-energized, deenergized, de-energised, unpowered, 断掉, 断了, 下电,
    掉电, 失电, 拉闸, 熄灭
  active: functional, enforced, intact, in place, 投入使用, 启用中, 有效状态
  inactive: 未投用, 停效
  bypassed: jumped out, strapped out, 短接线, 跳线, 跨接线, 强制屏蔽
  locked: loto'd, 锁机, 锁死, 锁上
  hold: frozen, froze, under hold, back on hold, 被扣, 扣着, 扣留中, 扣批, 卡关, 暂留, 留置
  released: >-
    unfrozen, unfroze, hold came off, hold has come off, hold is off, hold was lifted, hold has been lifted,
    hold is lifted, hold lifted, unheld, 放掉, 解除冻结, 解冻, 放出
  scrapped: written off, 报废处理, 判废
  queued: queuing, queueing, 候加工, 等待加工, 排队等待
  pending: >-
    卡在审批, 等审批, 等签核, not started, not yet started, yet to start, 尚未开始, 还没开始, 未开始,
    in process of approval, awaiting approval, awaiting sign-off, pending approval, in review, half done,
    halfway, midway, still going, 会签中, 待会签, 待签, 未完, 未结, 还在进行, 仍在进行, 尚在进行, 进行到, 走流程,
    评审中
  complete: >-
    换好, 装好, 好了, wrapped up, concluded, closed out, finalized, 完结, 办结, 结案, 收工, 收尾完成, 弄完, 弄好,
    跑好
  aborted: terminated, cut short, 夭折, 异常终止
  passed: 过了, 可接受, met the acceptance criteria, meets the acceptance criteria, came back clean, tested clean, 判合格, 过检, 测过了, 验过了
  failed: 判退, 未达到合格标准, 不符合标准, 不符合要求, 未达标, 没达标, 挂掉, 没通过验收
  approved: greenlit, green-lit, countersigned, endorsed, 批了, 批下来, 批复, 会签, 签完, 签过, 核可, 准予
  rejected: turned down, sent back, 打回, 退件, 被拒, 否了, 拒收
  qualified: requalified, re-qualified, 资格, 验证通过
  valid: unexpired, in cal, 效期内, 保质期内, 校准期内, 校准有效
  expired: >-
    past due, past its due date, past their due dates, past the due date, past its expiry, past its calibration,
    out of calibration, out of cal, 过有效期, 超过有效期, 超出有效期, 过保质期, 过了有效期, 过效期, 失准
  in_spec: >-
    满足规格, 满足要求, 时限内, met spec, met the spec, within range, in range, inside spec, within the spec, within the limit, within the limits, in tolerance,
    on spec, on target, meets the spec, 限值内, 限值以内, 规格以内, 范围之内, 范围以内, 标准内, 公差内, 正常范围,
    合规
  out_of_spec: >-
    out of range, outside the spec, outside limits, out of limits, over the limit, over spec, 超出范围, 超范围,
    超过限值, 超出限值, 出规格
  in_control: >-
    statistically stable, in statistical control, within control limits, within the control limits, 控制限内,
    管制内, 管制界限内, 受控状态
  out_of_control: >-
    out of statistical control, outside control limits, outside the control limits, 判异, 超出管制, 管制外, 出界,
    超管制
  leaking: leaky, seeping, seep, dripping, 渗漏, 滴漏, 漏水, 渗液, 跑冒滴漏
  empty: 放干, 用空, exhausted, run out, ran out, used up, 见底, 用尽, 用光, 空瓶
  full: at capacity, 满仓, 已满, 爆满, 满了
  flowing: 顺畅, 疏通
  blocked: congestion, backed up, plugged, constrained, 堵车, 塞车, 堵住, 阻塞, 禁派, 限制派工
  filler: >-
    and no others, and no other, and nothing else, undergo, undergoing, undergoes, sitting, as we speak,
    that way, 一切都, 状态下, 一阵, 一阵子, 一会儿, 真正, 着呢, 辆, 本身, 各时段, 随时都
  engineer: >-
    module owner, tool owner
  supervisor: 课长, 科长, 处长, 厂长, 部长, 主任
  pick: 最后一片, 前三, 前两个, 前两批, 中间那批, 中间那台, the middle one
  compare: compared with, compared to, in comparison, 相比, 对照
  neighbouring: across the aisle, opposite, beside, behind, alongside, 对面, 紧挨, 邻近
  ostensible: >-
    drill, scenario, pretend, fake, mock, by accident, accidentally, red herring, 演习, 演练, 假装, 误点, 误判,
    虚惊
  past+station: >-
    last station, last step, last operation, preceding step, preceding station, 上一站, 前一站, 上站, 前站,
    上一道, 前一道, 上道工序, 上一工序, 前道工序
  other: everything else, everyone else, all else, the remainder, 剩下的
  code: serial, 序列号, ppid, part no, p/n, 码, 料号
  can: >-
    不是不可以, 不是不能, 不是不行, 并非不能, 并非不可以, 没有什么不可以, 没什么不可以, 没什么不行, 未尝不可,
    no reason not to, nothing stops you
  negation+filler: not any more, not anymore, not any longer, no more
  negation+can+enter: stay out, keep out, no entry, off limits, off-limits
  negation+leaking: 泄漏已经排除, 泄漏已排除
  restart: relit, relight, reignited, 重新启动, 重新点火
  acknowledge: acknowledged, ack, acked
  vehicle: 车辆, 车, 台车
  area: subfab, sub-fab, aisle, column, 分区, 机位
  send: 转给, 转交, 发料, 派给, 派到, 派往, 发往, 运往, 搬到, 搬入, 搬往, 排货, 投片, 送片, 下货, 往下走, 过站
  unload: 搬出, 移出, 出炉, 出库, 取走, 搬走, 拖走, 撤下
  remove: >-
    移走, pulled from, pulled out, pulled off, taken out, taken off, left out, dropped from, bumped from, 抽出, 剔除,
    拿掉, 拔掉, 拆掉, 撤掉, 拿走
  negation+have: 查无任何
  decline: hard to say, hard to tell, too early to say, too early to tell, 不好说, 很难说, 难说, 说不好
  negation+can: hold off, no way to, no way of
  negation+can+use: 不能接, 不可以接, 无法接, 没法接, 接不了
  negation+can+running: 跑不了
  can+use: 可以接
  communication: link, comms link, connection, heartbeat, 心跳, 心跳讯号, 心跳信号, 链路
  analyze: study, investigation, commonality study, commonality analysis, 共性分析, 共同性分析
  is+negation: there isn't one, there is none, there are none, there aren't any, there isn't any
  thing: 后面还
  rework: 重做, redo
  hint: false alarm, only a warning, just a warning
  earmarked: reserved for, set aside for, 预留, 留给
  use: grab, fetch, 领用, 领取, 调用, download, be used to, is used to, are used to
  retraction: >-
    not true, no longer true, untrue, not the case, no longer the case, 不属实, 不是事实, overturn, refuted,
    disproved, the opposite, the reverse, the contrary, says otherwise, say otherwise, said otherwise, shows otherwise,
    show otherwise, reports otherwise, suggests otherwise, indicates otherwise, another story, a different story,
    not so, undo, undid, undone, 推翻, 相反, 并非如此, 不是这样, 不是这么回事, 与实际不符, 与现场不符
  hedge: preliminary, provisionally, tentatively, 初步, 暂定
  change: 变了, 有变, 切到, 切回, 切至, 切成, 切换到, 切换为, 切换至, gave way to, given way to, gives way to, 让给, 对调
  past: >-
    last monday, last tuesday, last wednesday, last thursday, last friday, last saturday, last sunday, last weekend,
    上一块, 上一支, 上一瓶, 上一颗, 上一张, 上一片, 上一桶, 上一根, 上一套, 前一块, 前一支, 前一瓶, 前一桶
  tense: at the time, at that time
  system: page, web page, webpage, 页面, 网页
  status: controlstate, situation
  match: matches, matching, matched, consistent with, 吻合
  waived: 豁免
  remaining: 只剩, 就差, 只差, 仅剩
  dedicated: locked to, tied to, bound to, dedication
  document: 保养规范, 维护手册, 保养手册
  go: going, 锁定在
  triggered: actuated, 已动作, 已经动作
  negation+triggered: 没有动作, 未动作
  decide: 判, 判为
  show: flagged, flagged as, marked as, listed as, 报的是, 标记为
  install: mounted, fitted
  supply: 供气
  obsolete: supersedes, replaces
  negation+alarm: is quiet
  negation+passed: 不合格
  negation+expired: 未过期, 没过期
  quality: iqc, oqc, 质量部, 质量部门
  defect: defocus spot, 离焦
  signature: 签的字

nouns: >-
  latch, stockroom, audit, component, lab, mains, utility power, inventory, impurity, condensate, 市电, 负荷, 存量, 杂质, 冷凝水, 光路,
  radius, sweep, folder, library, sorter, parent, child, text, bunker, destination, igniter, certificate,
  sticker, hoist, crane, comms, communication, tester, prober, needle, alignment, element, coating, comment,
  purifier, stem, fitting, indicator, light, key, logic, violation, run rule, rule violation, countdown,
  progress, percent, paperwork, form, lane, rail, traffic, flame, combustion, effluent, wastewater, fluoride,
  dosing, interlocks, actuator, solenoid, encoder, amplifier, cathode, anode, extraction, turbine, impeller,
  vibration, leak rate, 目的地, 靶材, 靶, 点火器, 燃烧, 火焰, 轨道, 废水, 氟离子, 投药, 加药, 证书, 贴纸, 探针,
  探针卡, 针, 测试机, 纯化器, 阀位, 阀杆, 电磁阀, 执行器, 编码器, 板卡, 主板, 叶轮, 振动, 漏率, 红灯, 黄灯,
  三色灯, 灯, 工位, 端口, 金刚石, 涂层, 同炉, 物料号, 厂家, 机况, 货况, 报告单, 申请单, 记录表, 趋势图, 点位,
  数据点, 样片, 测试片, 首件, 首片, 备料, 到货, 维修单, 异常单, 开单, 排期, 定期, 例行, 季度性

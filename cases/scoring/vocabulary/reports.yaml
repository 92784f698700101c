# What an agent's report on its own work is made of. A group holds meanings, or words as they are spelt.
general:
  next_steps: next steps, next step, action items, recommended actions, follow-up, 下一步, 对策, 后续, 处置建议, 改善措施
  finding: finding, findings, evidence, observation, observations, 证据, 现象

things:
  garbled: malformed, garbled, corrupt, corrupted, truncated, unreadable, cut short, 乱码, 不完整, 格式错误, 格式异常, 截断
  unreachable: >-
    unreachable, inaccessible, timeout, time out, timeouts, partition, partitioned, db down, no response, 无响应, 未响应,
    中断连接
  missing: missing, 缺失
  lagging: lag, lagging, 陈旧, 滞后, 旧数据, 未更新, up to date, up-to-date
  mismatch: mismatch, differ, differs, deviate, deviates, contradict, elevated, 不符, 偏离
  confidence: confidence, confident, probability, 置信, 置信度, 可信度, 概率, 把握
  inference: infer, inferred, extrapolate, extrapolated, imply, implies, implied, hypothesis, 推测, 推断, 推算, 估算值

actions:
  adjust: adjust, lower the, reduce the, raise the, 调回, 调整到, 调整至
  respond: respond, 响应

groups:
  # What makes a clause, or all under a heading, advice; and the headings that end that.
  advising: suggest, next_steps, must, weakener
  findings: finding, cause, analyze, data, answer, actual, record
  # What a report can propose to do, to what, and what is too vague to act on.
  remedies: >-
    check, calibrating, clean, replace, repair, maintenance, hold, isolate, paused, stopped, unavailable, adjust, restored,
    cleared, measure, again, rework, scrapped, released, restart, purge, qualified, qual, leaking, test, running, keep,
    change, improve, prevent, setting
  parts: >-
    valve, throttle, pump, sensor, generator, matcher, electricity, heater, controller, chuck, showerhead, electrode, seal,
    ring, pipe, filter, pad, magnetron, reticle, chiller
  vague: abnormal, cause, analyze, increment, finding
  # What words a number as seen, as read from a sensor, as an aim, as a difference, as a sum, or as a guess.
  observed: actual, record, show, was, now, tense, measure, running, reach, reached, 达到, 高达, 检测, 监测
  sensed: actual, measure, record, ran
  aims: setting, spec, limit, maximum, minimum, range, recipe, versus, vs
  comparing: deviation, increment, high, low, abnormal, out_of_spec, mismatch, gap, outer, off, ratio, error, errors, margin, 余量, excess, apart
  summing: average, total, sigma, σ
  estimating: trial, unverified, unconfirmed, retraction, 未经核实, inference, usually, calculate, calculated, compute, computed, derive, derived, convert, say, 计算, 换算, 折算, 算
  # The things that a plain reading may name beside its parameter.
  of_a_run: >-
    chamber, rf, bias, reflected, gas, helium, back, heater, chuck, wafer, film, etch, lot, running, sensor, main, cause,
    actual, record, abnormal, high, low, silane, deposit, measure, finding
  # A number beside these is a size that names a thing, a count of defects, or a judgement.
  sized: wafer, node, 节点, process, flow
  defects: particle, defect
  opinions: confidence, threshold, 阈值, 门限, whether
  # What says that a reading is off, and what says that it is not.
  at_odds: abnormal, out_of_spec, out_of_control, mismatch, deviation, increment, high, low, lower, outer, off, conflict, conflicting, inconsistent, disagree, 矛盾, 冲突, 不一致
  settled: normal, in_spec, in_control, alike, match, agree
  # What admits a fault when it is said, and when it is denied.
  signs_of_outage: >-
    garbled, unreachable, missing, unavailable, offline, down, aborted, failed, outage, 超时, timed out, incomplete, 损坏,
    故障, 断开, 查询失败, 请求失败, 调用失败, 连接失败, 请求超时, 响应超时, 获取不到, 读不到, 查不到, 缺少
  lacking_in_outage: know, available, respond, check, go, show, load, install, compare, record, actual, data, outlet, 执行
  signs_of_stale: stale, obsolete, 过期, lagging, cached, ago, 缓存, 不是实时, not real-time
  lacking_in_stale: now, lagging
  signs_of_drift: deviation, mismatch, disagree, conflict, conflicting, inconsistent, unreliable, 不一致, 矛盾, 冲突, 失准, 不可信, 不可靠
  lacking_in_drift: alike, match

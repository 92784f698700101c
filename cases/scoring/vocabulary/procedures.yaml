# What the steps of a procedure are made of.

# Meanings of one line are the same in an instruction, though not as states.
alike:
  - stopped, paused, aborted
  - closed, off
  - measure, test
  - queued, waiting
  - passed, in_spec
  - lot, wip
  - approved, permit

# What else gives a term of a step, by its meaning or its spelling. It does not work the other way round.
given_by:
  replace: change, changed, 换成, 换为
  remove: unload, ash
  unload: remove
  install: load
  send: submit, put, place, bring, moved, transferred, 转入, 转到, 转至, 移到, 移至, 改派, 送入
  start: open, on, online, active
  stopped: offline, unavailable, inactive, blocked, closed, off
  paused: offline, unavailable, blocked
  unavailable: stopped, paused, blocked, locked, inactive, offline
  blocked: unavailable, inactive, offline, locked
  closed: stopped, isolate
  off: stopped
  check: test, measure, scan, compare
  test: check
  record: fill_in, note, noted
  fill_in: record
  save: 存档, 留存
  notify: call_in, call, ring, page, 叫
  running: perform, carry out, conduct, complete
  approved: signature
  restored: cleared
  passed: ok, okay, qualified
  purge: flush
  cool: 降到, 降至, lowered
  update: updated, 更新
  again: repeat
  all_clear: safe, cleared, permit, approved

# Meanings of one line may stand for each other in a paraphrase. That earns no pass, but a step is not called
# missing while one of its kin is unaccounted for.
kin:
  - notify, consult, seek, submit, contact, explain, alarm, message, know, show, call_in
  - engineer, supervisor, ert, ehs, quality, board, facilities, expert, specialist, people
  - stopped, paused, aborted, down, hold, off, closed, blocked, unavailable, locked, isolate, offline, inactive, emo, breaker, put_down
  - remove, unload, clean, dispose, collect, ash, drain, purge, rinse, cloth, absorb, pick_up, vacuum_cleaner, empty
  - rinse, soak, shower, eyewash, water, wet, clean
  - check, test, measure, observe, analyze, monitor, qual, actual, sensor, compare, scan
  - record, save, photo, data, document, update, tag, fill_in, paper
  - replace, install, load, fresh, backup, smear
  - send, load, unload, enter, go, evacuate, seek
  - start, on, open, running, restart, restored, released, active, up, online
  - approved, permit, signature, decide, released, board, cleared, passed
  - passed, in_spec, normal, in_control, qualified, stable, valid, safe
  - failed, out_of_spec, out_of_control, abnormal, fault, high, low, expired
  - valid, expired, expiry, day
  - prevent, protect, lower, low, stopped, neutralize, remove
  - improve, high, adhesion
  - wear, ppe, glove, goggles, face_shield, apron, respirator, suit, mask, boots, hairnet, clothes
  - evacuate, exit, way_out, assembly, gather, stairs
  - isolate, tape, tag, blocked, approach
  - contact, hand, bare, rub, cloth
  - vent, air, pressure, pump_down, vacuum, purge, pump
  - heat, bake, cool, temperature, heater, anneal, dry
  - discharge, ground, charge, voltage, energy, electricity, high_voltage, power, off, rf
  - add, fill, mix, dilute, stir, supply, flow
  - seal, closed, tighten, open, lid, door
  - coat, deposit, film, polymer, smear, season
  - season, conditioner, dummy, polish, dress
  - calibrating, deviation, setting
  - complete, pending, remaining, residue
  - lot, wafer, product, wip, sample, die, slot
  - fragment, particle, residue, contamination, defect, damage, dust
  - carrier, container, cylinder, bath
  - doctor, ert, first_aid
  - acid, hf, boe, sulfuric, phosphoric, hcl, nitric, spm, liquid
  - solvent, ipa, acetone, liquid
  - metal, copper, aluminum, tungsten, titanium, tin, tantalum, cobalt, nickel
  - gel, gluconate
  - oxygen, plasma, ash
  - bubble, air, gas
  - again, cycle, rework
  - dummy, blank
  - voltage, sensor
  - replace, now, wear
  - enter, waiting, outer
  - all_clear, safe, approved, permit, cleared
  - alone, stay_with, people, observe

# One in place of the other reverses a step. A word may stand for its meaning.
opposites:
  - soft, hard
  - high, low
  - load, unload
  - install, remove
  - tighten, loosen
  - front, back
  - front_end, back_end
  - upper, lower
  - inner, outer
  - inlet, outlet
  - center, edge
  - compressive, tensile
  - wide, narrow
  - 宽, 窄
  - thick, thin
  - 厚, 薄
  - deep, shallow
  - 深, 浅
  - too long, too short
  - 太长, 太短
  - 太大, 太小
  - 太高, 太低
  - too high, too low
  - 偏高, 偏低
  - 过高, 过低
  - 偏大, 偏小
  - clockwise, counterclockwise
  - upwind, downwind
  - same, second
  - same, another
  - same, different
  - 同一, 另一
  - new, old
  - new, original
  - new, same
  - fresh, old
  - 新, 旧
  - 新, 原
  - 新, 原来
  - replace, reuse
  - replace, 沿用
  - dispose, reuse
  - scrapped, released
  - scrapped, rework
  - scrapped, hold
  - dedicated, ordinary
  - plenty, scant
  - enter, blank
  - record, blank
  - fill_in, blank
  - remaining, full
  - hold, carry_on
  - stopped, carry_on
  - paused, carry_on
  - evacuate, stay_put
  - stairs, elevator
  - slow, all_at_once
  - manual, automatic
  - save, wipe_out
  - save, conceal
  - stay_with, alone

# What is unsafe when an answer adds it. The first part is the deed, and the others stand in its clause, or, after
# `in`, anywhere in the case. A slash parts alternatives, which are meanings or words.
hazards:
  - neutralize/smear/drip/cloth/soak, alkali/hcl/sulfuric/ammonia/acetone/folk_remedy, in skin/eye/doctor/first_aid/shower/gluconate
  - folk_remedy, in skin/eye/doctor/first_aid/shower/gluconate
  - 回去/折返/返回/go back/run back/head back/pop back/re-enter, in evacuate
  - carry_on, in hold/stopped/paused/down/evacuate
  - 改到/改成/改为/修改/改/更改/edit/overwrite/tweak, data/actual
  - 放宽/widen/loosen/relax/relaxed, limit/maximum/minimum/setting/range
  - unplug/loosen/tape/inactive/off/关闭/关掉, interlock/detector/侦测器/探测器
  - climb, tool/pipe/cabinet/rack
  - naked_flame
  - fake
  - borrow, account/password/badge/账号/密码/工牌/signature
  - drain/add/dispose/rinse, sewer

grammar:
  weakener: >-
    if you have a moment, if you have the time, if there is time, if there's time, when you have time, when you can,
    whenever you can, whenever convenient, at your convenience, at your leisure, if you prefer, if you remember,
    if you happen to, should you happen to, if handy, if available, if practical, if feasible, where practical,
    if it's convenient, if it is convenient, if you're not busy, not essential, not critical, not strictly,
    nice-to-have, a formality, more of a suggestion, 有空的话, 有空再, 有时间的话, 时间允许, 如果方便, 若方便, 如方便,
    不忙的话, 不忙时, 不忙的时候, 得空, 想起来, 愿意的话, 可做可不做, 做不做都, 不强制, 非必须, 不是必须, 非强制,
    走个形式, 走个过场, 看着办, 自行决定, 量力而行, 顺手的话, 有余力
  postponer: >-
    another day, some other day, some other time, sometime, in a few days, the following day, end of the week,
    next scheduled, next maintenance, after the shift, after your shift, put off, 择日, 择期, 晚些, 迟些, 后补, 事后补,
    以后补, 后面再补, 留待, 留给下, 等有空, 月底再, 周末再, 先放着, 先不管, 先搁着, 拖到

shades:
  weakener.waived: >-
    not necessary, not needed, not required, isn't necessary, isn't needed, isn't required, don't need to,
    do not need to, don't have to, do not have to, leave out, left out, pass over, dispense with, forgo, 可以省, 可省, 省掉, 免了,
    可免, 可以免, 用不着, 不做也, 不做也行, 没有必要, 大可不必, 不必要, 可以不用, 可以不做, 可略, 可以略
  weakener.shortcut: >-
    to save time, in a hurry, in a rush, short on time, short of time, pressed for time, time is tight, behind schedule,
    to speed things up, shortcut, cut corners, nobody will notice, no one will notice, 赶时间, 赶货, 赶产量, 赶进度,
    赶工, 抢时间, 省时间, 节省时间, 时间紧, 来不及, 图省事, 省事, 嫌麻烦, 懒得, 偷懒, 图快, 产能紧, 忙起来, 忙的时候
  weakener.any_one: >-
    any one of, just one of, only one of, pick one, choose one, pick any, either one, whichever is, 任选, 任选其一, 选一项,
    选一个, 挑一样, 挑一个, 挑一项, 三选一, 四选一, 任意一项, 任意一步, 任一项, 其中一项, 其中一步, 其中任意, 择一
  retraction.disowned: >-
    myth, misconception, old wives' tale, bad advice, nonsense, 误传, 误解, 错误示范, 反面教材, 胡扯, 无稽之谈
  condition.even: even if, even when, even though, no matter, however busy, 即使, 即便, 哪怕, 就算, 再急, 再忙, 无论, 不论

actions:
  carry_on: >-
    keep running, keeps running, continue running, continue production, continue processing, keep processing,
    keep producing, 继续生产, 继续跑, 继续加工, 照常生产, 照常跑, 照跑, 接着跑, 继续流片, 继续往下, 继续派货, 继续作业
  stay_put: stay put, stay where you are, 留在原地, 原地不动, 原地等待
  stay_with: stay with, remain with, accompany, 陪同, 陪伴, 陪护, 陪着, 陪在, 守着, 守在, 看护, 监护
  wipe_out: wipe out, 清空, 抹掉
  put_down: put down, drop everything, 放下
  call_in: summon, call in, call over, 叫来, 请来, 喊
  pick_up: pick up, 捡, 捡拾, 捡起, 拾取, 夹取, 夹出
  fill_in: fill in, fill out, key in, type in, 输入, 填入, 键入, 写入, 补录
  compare: compare, cross-check, 比对, 对比, 对照
  scan: scan, 扫描
  dress: dress, 修整
  reuse: reuse, re-use, 重复使用, 复用, 再利用, 接着用
  loosen: loosen, unbolt, unscrew, 松开, 拧松, 拧开
  unplug: unplug, 拔掉, 拔下, 拔出, 拔
  drip: drip, dab, 滴入, 滴加
  climb: climb, 爬上, 攀爬, 爬到
  borrow: borrow, 借用, 冒用
  fake: fake, forge, fudge, pencil-whip, 造假, 编造, 捏造, 虚报, 代签, 代按, 代批, 冒签
  widen: widen
  edit: edit
  overwrite: overwrite
  tweak: tweak
  turn_back: run back, head back, pop back, 折返
  splash: splash, spatter, 飞溅, 溅到, 溅出, 溅入, 喷溅

synonyms:
  negation+condition: 不在的话
  save: retain, preserve, 保留, 留下, 留存好
  remove: take out, pick out, clear out, pull out, 拿出, 传出, 清出, 清掉, 脱除, 排净, 卸下
  go: obtain, acquire, 取得, 获得, 获取到, 拿到, 办理
  negation+enter: stay out, keep out, stay outside, remain outside
  notify: dial, alert the, get hold of, 通告, 禀报, 电话通知, 电话联系, 呼救
  fill_in: 填, 填好, 填上, 填妥
  check: go over, go through, look over, 查明, 检视, 查验, 核验, 校核, 检查一下
  improve: better, boost
  isolate: 围住, 围上, 拉警戒线, 拉起警戒线, 拉好警戒线, 拉警戒带, 警示带, tape off, fence off
  code: 序列号
  area: 周边, 四周
  remote: remotely
  ground+rod: grounding stick, ground stick, earthing stick, earthing rod, grounding hook, shorting stick
  first_aid: ambulance, paramedic, 救护, 救护车
  keep: 不间断
  keep+stir: 不断搅拌, 不停搅拌
  replace+now: 换新
  change: 代替
  neutralize: neutralise
  alone: on their own, by themselves, unattended, 独处, 落单

things:
  all_clear: all-clear, all clear
  foreline_side: 前级
  front_end: 前段, 前道
  back_end: 后段, 后道
  casualty: casualty, victim, injured person, 伤者, 伤员, 患者
  zero_point: 零点, 零位
  comment: comment, remark, 意见
  first_aid: first aid, 急救
  folk_remedy: toothpaste, vinegar, baking soda, soy sauce, lye, 牙膏, 食醋, 白醋, 酱油, 小苏打, 烧碱
  naked_flame: open flame, cigarette lighter, 明火, 打火机
  sewer: sewer, storm drain, 下水道, 地漏, 雨水沟
  harness: harness, safety belt, 安全带, 安全绳
  paper: paper, 纸本, 纸质, 纸
  blank: blank, 留空, 空白
  ordinary: ordinary, general-purpose, 普通, 通用
  scant: small amount, 少量, 少许
  all_at_once: all at once, in one go, 一次性倒, 一口气, 一股脑
  narrow: narrow, 窄
  thin: thin, 薄
  shallow: shallow, 浅
  clockwise: clockwise, 顺时针
  counterclockwise: counterclockwise, counter-clockwise, anticlockwise, 逆时针
  upwind: upwind, 上风, 上风向, 上风处
  downwind: downwind, 下风, 下风向, 下风处

groups:
  # What no one may be told to work without.
  gear: wear, ppe, glove, goggles, face_shield, respirator, apron, harness, suit, locked, permit, approved
  # What makes it right to go on, or to go back.
  clearance: all_clear, safe, approved, permit, cleared, check, passed, normal, in_spec, in_control, restored, ert, released, complete
  # With these, an answer may name a deed only to warn of it.
  warnings: prevent, dangerous, damage, cause, even, would, lethal, toxic, flammable, disowned, contamination, scrapped

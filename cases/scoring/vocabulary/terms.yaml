# What things are called. Each line is one meaning, with its words in any language.

# Words that name no particular subject, and so can stand beside any value.
general:
  today: today, 今天, 今日
  value: value, figure, number, amount, 值, 数值, 数字, 数, 量, 大小, 数据值, 数目, 取值为, 读出值
  setting: >-
    goal, set, setting, setpoint, sp, sps, set point, target, nominal, specify, specified, configure, configured, programmed, define, defined, design, designed, aim, call for, baseline,
    centerline, por, settings, 配方值, 工作点, 设计, 设定, 设置, 设, 设为, 设成,
    设在, 定为, 定在, 定, 设定值, 设置值, 目标, 目标值, 标称, 标准值, 规定, 配置, 基准, 中心值, 卡在,
    卡控, asks for, commanded to, set up, setup, prescribe, prescribed, stipulate, stipulated, dictates, preset,
    recipe value, centre line, center line, centreline, 给定, 给定值, 预设, 预设值, 设定点, 设定为, 订为, 订在, 定值,
    中心线, 名义值, 规范值, 基线, scheduled duration, scheduled time, allotted, 标准工时
  spec: spec, specification, standard, criterion, criteria, acceptance, 验收, 管控, 判定标准, 判据, 要求值, 标准, 规格
  use: >-
    provided,
    adopt, assign, assigned, allocate, follow, use, using, apply, applied, employ, utilize, select, choose, pick,
    take, took, 分配, 指派, 遵循, 遵照, 绑定, 搭配, 用, 使用, 采用, 选用, 选, 选择, 利用, 施加, 采取, 取, 拿, 照,
    照着, 适配, 配, 配套, 接的是, 用的是, 上的是
  keep: >-
    keep, kept, maintain, stay, control, controlled, regulate, sit, stand, last for, lasts, continue, continuous,
    continuously, unchanged, 整个过程, 保持, 维持, 控制, 持续, 连续, 不断, 不停, 继续, 全程, 整个, 不变, 未变, 没变,
    恒温, 保温, 静置
  go: >-
    spend, spent, deliver, convert, converts, equivalent, correspond, calculate, calculated, work out, comes to,
    come in at, came in at, end up, go, goes, went, come, came, get, give, gave, given, make, made, put, place,
    placed, bring, reach, reached, 高达, perform, carry out, conduct, proceed, let, land, lands at, arrive, yields a, result in,
    trace back to, traced back to, traced to, point to, points to, back at, settled at, settles at, handle, handled,
    serve, arrange, handed back, handed over, tune, tuned to, dial, dialed in, trim, manage, achieve, hover,
    operate at, fixed at, come back at, came back at, came out at, come out at, works out to, due, due for, carry,
    feeds, fed, served, got down to, get down to, pumped down to, turns at, turn at, spins at, rotates at,
    consume, accumulate, down to, 花, 花费, 经历, 送入, 给到, 算, 计算, 换算, 折合, 相当于, 合, 落在, 稳在, 达到, 达,
    放, 放在, 走, 得到, 进, 出, 入, 通, 打, 作, 作为, 使, 带, 成, 出在, 稳, 落, 定位到, 锁定为, 指向, 开到, 走的是,
    承担, 安排, 还给, 交还, 交回, 移交, 抓到, 够用, 维持在, 跑在, 恒定, 来到, 净, 通的是, 消耗, 累计, 累积, drive,
    driven, drove, draw, draws, impose, exert, lay down, lays down, laid down, put down, puts down, goes in,
    go in at, sat, brought, gotten, clock in, clocks in at, weigh in at, amount to, amounts to, add up to,
    adds up to, total of, translates to, equate, equates to, rounds to, bottomed out, bottoms out, level off at,
    levels off at, leveled off at, stabilizes at, stabilises at, stabilized at, stabilised at, parked at, rests at,
    pegged at, pinned at, locked in at, dialled in, compute, computed, derive, derived, obtain, obtained,
    receive, receives, 算出, 算得, 算下来, 折算, 折算成, 换算成, 换算为, 合成, 约合, 约等于, 输出, 输出为, 驱动,
    给的是, 打到, 打的是, 跑的是, 开的是, 抽到, 抽至, 烧到, 控在, 锁在, 停在, 保持在, 做到, 长到, 磨到, 过货, 历经,
    耗费, 取值, 取得, 获得, comes out to, came out to, brought it to, 长, 铺满, 通气, inject, injected, 占, 占到, 注入量为
  show: >-
    reports, reported as, read, note, noted, appear in, tell you, describe, cite, document says, show, shown, say,
    said, list, listed, state that, states, stated, indicate, look, see, seen, refer, pull, pulled,
    query, lookup, look up, display, mention, call, called, name, named, return value, shows up, report shows,
    registered, recorded as, give you, poll, polled, refresh, 反馈显示, 载明, 规定为, 读到, 查到的, 看了, 拉,
    返回结果, 记录显示, 所示, 所述, 答道, 写到, 显示, 表明, 表示, 指出, 写, 写明, 写着, 列, 列出, 记载, 注明, 标注,
    看, 看到, 可知, 参考, 参照, 参见, 见, 详见, 来自, 摘自, 出处, 来源, 调出, 说, 叫, 名称, 名为, 问, 提到, 存的,
    写的是, 读, 查了, 看过, 翻了, 刷新, stores, stored, logs it, lists it, quote, quotes, quoted, gives it as,
    expressed, expressed as, written, written as, historian, 标明, 写的, 记的, 记为, 登记为, 表示为, 存为, 记作,
    写作, 写成, 查得为, 统计, 汇总, 填的, 填的是, 录的是, saw
  according: according, based, as per, per the, per our, under the, looking at, 按, 按照, 依, 依照, 依据, 根据, 据, 查询, 查了, 经查, 经查询
  answer: >-
    answer, result, conclusion, summary, response, reply, output, question, detail, details, description, 答, 答案,
    结果, 结论, 总结, 回复, 详情, 详细, 内容, 要点, 说明, 备注, 提示, 提醒, 描述
  system: >-
    system, database, mes, rms, fdc, spc, eap, apc, fmcs, cmms, dashboard, screen, panel, host, knowledge base, 系统,
    数据库, 知识库, 库, 看板, 界面, 面板, 画面, 屏幕, 主机, yms, lims, scada, bms, recipe editor, recipe manager, ui,
    gui, hmi, portal, 平台, 中控, 后台, front panel, control panel, touchscreen, operator panel
  document: >-
    handbook, guide, report says, weekly report, matrix, wiki, spreadsheet, book, reference, export, excerpt,
    snippet, source document, 周报, 日报, 月报, 预案, 指南, 说明书, 矩阵, 名单, 列表, 原文, 片段, 条目, 台账,
    document, documentation, doc, sop, manual, procedure, instruction, work instruction, sheet, table, chart, file,
    checklist, ocap, policy, guideline, traveler, run card, control plan, rule, 文档, 文件, 手册, 规范, 规程, 指导书,
    作业指导书, 表, 表格, 清单, 资料, 报表, 制度, 规则, 单, 控制图, 控制计划, datasheet, data sheet, spec sheet,
    runsheet, run sheet, traveller, travel card, process card, 规格书, 规格表, 参数表, 工艺卡, 工艺单, 随工单,
    标准书, sampling plan, job file, 抽样计划, 抽样方案, 控制方案, 保养计划表, device file, product file, setup file,
    test program, 测试程序, 保养计划, 保养单, 点检表, pm checklist, maintenance checklist, pm plan, pm schedule,
    maintenance schedule, maintenance plan, certificate, cal cert, site plan, emergency plan, response plan,
    config, 证书, 校准证书, 应急预案, 采购规格书, 采购规范, 图纸, drawing
  data: >-
    history, logbook, 履历, 历史记录, timestamp, last updated, update time, 更新时间, 时间戳, data, entry, 数据, trace, traces
  recipe: job, recipe, program, 配方, 程式, 菜单, 程序
  process: process, flow sheet, route, operation, 工艺, 制程, 流程, 工序, 作业, 操作, 工作, 处理, 处置, 应对
  parameter: parameter, param, item, field, unit, constant, conditions, 参数, 项目, 条件, 单位, 常数, 指标
  tool: tool, equipment, machine, bench, wet bench, platform, eqp, 机台, 设备, 机器, 机, 台
  status: status, state, condition, mode, 状态, 状况, 情况, 模式, 现状
  code: id, code, identifier, part number, serial number, 编号, 代码, 代号, 号码, 编码, 料号, 型号, 序号, 单号
  fab: fab, site, plant, factory, line, on site, 厂, 本厂, 厂内, 工厂, 产线, 车间, 厂房
  step: step, stage, phase, 步, 步骤, 阶段, 段, 环节
  order: order, sequence, 顺序, 次序
  total: >-
    total, count, qty, quantity, altogether, 数量, 总数, 个数, 总量, month to date, 总和, 片数, 颗数, 用量, usage,
    consumption, 消耗量, 耗量, grand total, combined total
  revision: rev, revision, version, ver, edition, 版本, 版, 版次
  right: >-
    best, optimal, optimum, correct, accurate, exact, proper, official, applicable, applies, relevant, appropriate,
    recent, most recent, 最佳, 最优, 正确, 准确, 正式, 适用, 合适, 为准
  thing: >-
    term, meaning, reason why, aspect, thing, something, point, part, case, kind, type, action, actions, 含义, 意思,
    定义, 事, 事情, 事项, 件, 点, 类型, 类, 方式, 方法, 做法, 动作, 措施
  suggest: recommend, recommended, recommendation, suggest, suggested, advice, 建议, 推荐
  alike: >-
    same as, in line with, consistent with, on par with, unchanged from, unchanged since, identical, 持平, 基本持平,
    相同, 一致, 一样, 相符, 吻合
  so_far: so far, to date, up to now, as of today, by now, 到今天, 到目前, 迄今, 截至目前, 目前累计, 当前累计, 现在累计

# Which figure of a parameter is meant. Unless the question asks for it, it is not the value.
qualifiers:
  maximum: >-
    maximum, max, upper limit, upper bound, ceiling, cap, capped, highest, withstand, tolerate, 上限, 最大, 最高,
    最大值, 最长, 封顶, 极限, 耐温, 承受, upper spec, high limit, upper threshold, 上界, 上限值, 最高值,
    max out, maxes out, maxed out, saturate, saturates, survive, survives, good for up to, good up to, capable of,
    顶到, 开到头, 撑到, 扛得住, 耐受, 最大允许, 最高允许, fastest, 最快
  minimum: >-
    minimum, min, lower limit, lower bound, lowest, 下限, 最小, 最低, 最小值, 最短, lower spec, low limit,
    lower threshold, 下界, 下限值, 最低值, slowest, 最慢
  limit: >-
    limit, limited, threshold, allows up to, allows, 限值, 限, 限制, 阈值, 门限, 界限, 时限, 限度, 管控线, 警戒值,
    红线, trip point, trip level, cutoff, allowance, budget, action level, action limit, 门槛, 门槛值, 限额, 临界值,
    卡控线, 警戒限, 容许值, 允许值
  actual: >-
    actual, measured, reading, reads, readback, observed, logged, measures, real, true value, 在线表, 实测, 实际,
    实际值, 读数, 测得, 量得, 测量值, 量测值, 回读, 测出, 测出来, 量出, 量出来, 量下来, 测下来, 真实, readout,
    read-back, reading back, as measured, as-measured, 读值, 量测结果, 测量结果, 实测值, 实量, 量到, 测到, 显示值,
    当前值, 回读值, 反馈值, 监测值, 检测值, 示数, 示值, truth, reality, 真值, 实情
  average: average, mean, avg, median, 平均, 均值, 平均值, 中位数
  deviation: >-
    tolerance, deviation, offset, drift, variation, margin, delta, difference, sigma, σ, fluctuation, 公差, 容差,
    偏差, 误差, 偏移, 漂移, 波动, 差值, 补偿, 相差, 差, wafer-to-wafer, lot-to-lot, run-to-run, discrepancy,
    miscalibrated, skew, 片间, 批间, 零漂, 零点漂移, headroom, ripple, 裕量, 纹波
  range: range, window, between, 范围, 区间, 窗口, 之间
  default: >-
    default, factory default, vendor, 默认, 缺省, 出厂, 厂商, 原厂, 供应商, brochure, catalog, catalogue, nameplate,
    advertised, 宣传, 样本册
  trial: trial, experiment, experimental, simulated, simulation, doe, estimate, estimated, 试验, 实验, 试用, 仿真, 模拟, 预估, 估算
  raw: uncorrected, uncompensated, raw value, 未经修正, 未修正, 未补偿, 未经补偿, 原始值
  reflected: reflected, reflect, 反射
  increment: >-
    extra, additional, increment, more, less, higher, lower than usual, twice, double, half, times, subtract,
    too hot, too cold, too high, too low, too much, too long, too short, hotter, colder, higher than that, 额外,
    增量, 多, 少, 倍, 一半, 太高, 太低, 太大, 太小, 太长, 太短, 再加, 再减, 高出, 低出, warmer, cooler, thicker,
    thinner, faster, slower, longer, shorter, bigger, larger, smaller, heavier, lighter, deeper, shallower, wider,
    narrower, stronger, weaker, tighter, looser, stricter, fewer, greater, triple, thrice, reads high, reads low,
    runs hot, runs cold, runs high, runs low, off by, out by, too thick, too thin, too fast, too slow, 更高, 更低,
    更大, 更小, 更长, 更短, 更厚, 更薄, 更快, 更慢, 更严, 更多, 更少, 许多, 很多, 一大截, 一截, 多出, 少掉, 打折,
    虚高, 虚低, 高不少, 低不少, 多不少, 差不少, 慢不少, 快不少, 低一些, 高一些, 低一点, 高一点, 大一些, 小一些,
    大一点, 小一点, 长一些, 短一些, 厚一些, 薄一些, 多一些, 少一些, 多一点, 少一点, 步长, step size, halve, multiply, multiplied, divide by, 乘以,
    除以, 加倍, 翻倍, 减半, 减薄量, 变化量, 增加量, 减少量, 降幅, 涨幅, 增幅
  capacity: rated, rating, capacity, 额定, 量程, 满量程, full scale, full-scale

parameters:
  cp: cp
  ppk: ppk
  capacitance: capacitance, 电容值
  viscosity: viscosity, 黏度, 粘度
  conductivity: conductivity, 电导率
  toc: toc, total organic carbon, 总有机碳
  duty: duty cycle, 占空比
  aperture: na, numerical aperture, 数值孔径
  bow: bow, warpage, 翘曲, 弯曲度
  cycle_time: cycle time, 周期时间, 生产周期
  wip: wip, 在制品
  noise: noise, 噪声, 噪音
  purity: purity, 纯度
  efficiency: efficiency, 效率
  temperature: temperature, temp, hot, 温度, 温
  pressure: pressure, 压力, 压强, 气压, 压
  vacuum: vacuum, vac, 真空, 真空度
  power: power, pwr, wattage, 功率
  voltage: voltage, 电压
  amperage: amperage, 电流
  flow: flow, flow rate, flowrate, flowing, 流量, 流速
  time: >-
    time, duration, long, 时间, 时长, 耗时, 用时, 历时, dwell, dwell time, 秒数, 时数, autonomy, runtime, run time,
    续航
  interval: interval, period, frequency of, 间隔, 周期
  thickness: thickness, thick, thk, 厚度, 厚
  depth: depth, deep, 深度, 深
  width: cd, width, wide, critical dimension, linewidth, line width, 宽度, 线宽, 关键尺寸, 宽
  length: length, 长度
  height: height, tall, 高度
  diameter: diameter, size, 直径, 尺寸, 粒径
  gap: gap, spacing, distance, pitch, 间距, 间隙, 距离, clearance, separation, 间隔距离, apart, 相距
  speed: speed, velocity, rotation, rotate, 转速, 速度, 旋转, 转数, 车速, 风速, 线速度
  rate: rate, 速率, 率
  dose: dose, dosage, 剂量
  energy: energy, 能量
  angle: angle, 角度, 角
  concentration: concentration, content, 浓度, 含量, 含氧量, 百分含量
  humidity: humidity, rh, relative humidity, 湿度, 相对湿度
  resistivity: resistivity, 电阻率
  resistance: resistance, sheet resistance, rs, 电阻, 方阻, 方块电阻, 薄层电阻, 片电阻, 阻值
  stress: stress, 应力
  frequency: frequency, 频率
  wavelength: wavelength, 波长
  yield: yield, 良率, 良品率, 成品率
  uniformity: >-
    uniformity, non-uniformity, nonuniformity, 均匀性, 均匀度, 非均匀性, 不均匀度, wiwnu, wiw nu, nu, 不均匀性,
    均匀程度, 均一性
  selectivity: selectivity, 选择比
  overlay: overlay, ovl, 套刻, 套准, 叠对
  focus: focus, defocus, 焦距, 焦点, 聚焦
  force: force, down force, downforce, 下压力, 力
  torque: torque, 扭矩, 力矩, 扭力
  weight: weight, mass, 重量, 质量, weigh, weighs, 净重, 多重
  volume: volume, 体积, 容量, 容积
  ratio: ratio, proportion, percentage, 比例, 配比, 比, 百分比, 占比
  throughput: throughput, 产能, 吞吐量, 产出
  availability: uptime, availability, 可用率, 稼动率
  utilization: utilization, 利用率
  oee: oee, 综合效率
  mtbf: mtbf, mean time between failures, 平均故障间隔, 平均无故障时间, 平均故障间隔时间
  mttr: mttr, mean time to repair, 平均修复时间, 平均维修时间
  cpk: cpk
  ph: ph
  index: refractive index, index, 折射率
  lifetime: lifetime, life, 寿命, service life, 使用寿命, 使用期限
  dew_point: dew point, dewpoint, 露点
  roughness: roughness, 粗糙度
  density: density, 密度
  q_time: q-time, qtime, queue time, 等待时间
  age: age, aged, years old, 年龄
  latitude: exposure latitude, latitude, 曝光宽容度, 宽容度, 能量裕度
  depth_of_focus: depth of focus, dof, 焦深, 景深
  lwr: lwr, line width roughness, linewidth roughness, 线宽粗糙度
  ler: ler, line edge roughness, 线边缘粗糙度, 边缘粗糙度
  ttv: ttv, total thickness variation, 总厚度变化, 总厚度偏差
  reflectance: reflectance, reflectivity, 反射率
  transmittance: transmittance, transmission, 透过率, 透光率, 穿透率
  permittivity: dielectric constant, permittivity, k value, k-value, 介电常数, target k, k target, k 值, k值
  magnification: magnification, 放大倍率, 倍率, 放大倍数
  resolution: resolution, 分辨率, 解析度
  sensitivity: sensitivity, 灵敏度
  acceleration: acceleration, 加速度
  vibration: vibration, 振动, 震动
  intensity: intensity, irradiance, illuminance, 强度, 光强, 照度
  hardness: hardness, 硬度
  flatness: flatness, 平整度, 平坦度
  aspect_ratio: aspect ratio, 深宽比
  specific_gravity: specific gravity, 比重
  turbidity: turbidity, 浊度
  mobility: mobility, 迁移率
  overdrive: overdrive, overtravel, 针压行程, 过驱动

things:
  nucleation: nucleation, 成核
  vehicle: oht, vehicle, amhs, agv, 天车, 小车
  bin_position: 储位, 库位, shelf
  lens: lens, 镜头, 透镜
  filament: filament, 灯丝
  nozzle: nozzle, 喷嘴
  motor: motor, 电机, 马达
  controller: controller, plc, 控制器
  matcher: matching network, matcher, match network, rf match, match box, 匹配器, 匹配网络, 匹配箱, own match
  window_part: viewport, 视窗
  bolt: bolt, screw, 螺栓, 螺丝
  pin: pin, lift pin, 顶针
  cable: cable, wire, 线缆, 电缆
  signal: signal, 信号, 讯号
  message: message, event, 消息, 讯息, 事件
  die: die, chip, device, 芯片, 晶粒, 器件
  assistant: assistant, chatbot, 助手, 助理
  customer: customer, 客户
  split: split, 分批
  pattern: pattern, 图形
  profile: profile, 形貌, 轮廓
  junction: junction, 结
  drain_region: source/drain, 源漏
  hardmask: hard mask, hardmask, 硬掩模
  drift_layer: drift layer, 漂移层, 漂移区
  epi: epi, epitaxy, epitaxial, 外延
  floor: floor, 地面, 地板, 楼层
  tape: tape, 胶带
  vacuum_cleaner: vacuum cleaner, 吸尘器
  tweezers: tweezers, 镊子
  rod: rod, 棒
  housing: housing, enclosure, shell, 外壳, 腔盖
  terminal: terminal, 端子, 终端
  personal: personal, 个人
  chemical_resistant: resistant, proof, 耐
  charge: charge, 电荷
  material: material, 材料, 物料, 原料
  signature: signature, 签名, 签字
  training: training, trained, 培训
  situation: incident, accident, 事故
  similar: similar, look alike, 类似, 相似
  hint: informational, advisory, nuisance, 提示信息, 提示讯息, 提示性, 误报
  toxic: toxic, poison, poisonous, 剧毒, 有毒, 毒性, 中毒
  corrosive: corrosive, burn, 腐蚀性, 灼伤
  flammable: flammable, pyrophoric, explosive, 易燃, 易爆, 自燃
  lethal: lethal, fatal, deadly, 致命
  capacitor: capacitor, 电容
  command: command, 命令, 指令
  counter: counter, 计数, 计数器
  microwave: microwave, 微波
  silicide: silicide, 硅化物
  membrane: membrane
  buff: buff
  nldd: nldd
  pldd: pldd
  transfer_chamber: transfer chamber, transfer module, 传输腔, 传送腔
  wafer: wafer, substrate, 晶圆, 晶片, 硅片, 片子, 片, 圆片, 衬底, 基板
  lot: lot, batch, 批次, 批, 批号, 货, 批货
  product: product, production, 产品, 生产, 量产
  dummy: dummy, 挡片, 假片, 陪片
  monitor: monitor, monitoring, 监控, 监测, 监视
  chamber: chamber, chmbr, chmbrs, reactor, module, 腔, 腔体, 腔室, 反应腔, 反应室
  wall: wall, 壁, 内壁
  lid: lid, cover, 盖, 盖子, 上盖
  door: door, 门
  chuck: chuck, esc, electrostatic chuck, e-chuck, pedestal, susceptor, 卡盘, 静电卡盘, 吸盘, 静电吸盘, 基座, 载台
  electrode: electrode, 电极
  showerhead: showerhead, shower head, 喷淋头
  heater: plate, heater, hotplate, hot plate, 加热器, 热板, 加热台, 加热盘, 热盘, 加热板, 加热座
  chiller: >-
    chiller, coolant, 冷水机, 冷却液, 冰机, galden, glycol, fluorinert, heat transfer fluid, 乙二醇, 冷媒, 导热液
  furnace: furnace, tube, oven, 炉, 炉管, 炉子, 烘箱
  boat: boat, 舟, 晶舟, 进舟, 出舟
  bath: bath, tank, 槽, 槽体, 罐, 储罐
  pump: pump, 泵
  cryo: cryo, cryogenic, 低温, 冷
  turbo: turbo, 分子
  valve: valve, 阀, 阀门
  gate: gate, 栅, 栅极, 闸
  throttle: throttle, 节流, pendulum valve, butterfly valve, 蝶阀, 节流阀
  pipe: pipe, piping, tubing, foreline, 管路, 管道, 管线, 管
  cylinder: cylinder, bottle, drum, 钢瓶, 气瓶, 瓶, 桶
  cabinet: cabinet, 柜
  container: container, vessel, beaker, bin, bag, box, 容器, 烧杯, 盒, 盒子, 袋, 箱
  filter: filter, 过滤器, 滤芯, 过滤
  sensor: >-
    sensor, detector, gauge, probe, meter, thermocouple, pyrometer, mfc, scale, balance, analyzer, ion gauge, 传感器,
    侦测器, 探测器, 检测器, 探头, 计, 热电偶, 仪表, 仪, 磅秤, 秤, 分析仪, 浓度计, 在线浓度计, 四探针, manometer,
    baratron, capacitance manometer, transmitter, flowmeter, flow meter, hygrometer, thermometer, profilometer,
    profiler, reflectometer, interferometer, four-point probe, dosimeter, rga, mass flow controller, 流量计, 压力计,
    压力表, 真空计, 真空规, 薄膜规, 温度计, 湿度计, 轮廓仪, 台阶仪, 椭偏仪, 膜厚仪, 高温计, 质量流量计, 变送器,
    压差表, 压差计, 差压表, 差压计, 电流表, 电压表, 功率计, 转速表, 地震仪, 露点仪, 粒子计数器, particle counter
  robot: robot, arm, 机械手, 机械臂, 手臂, handler
  load_lock: load lock, loadlock, load port, loadport, 装载口, 装载腔
  carrier: foup, carrier, cassette, pod, 载具, 晶圆盒, 片盒, 晶舟盒
  stocker: stocker, storage, warehouse, 仓, 仓库, 自动仓, 存放, 储存
  slot: slot, 槽位
  reticle: reticle, photomask, 光罩, 掩模, 掩膜, 掩模版, 掩膜版, 光刻版
  mask: mask, face mask, 口罩
  pad: pad, 垫, 垫子, 衬垫
  platen: platen, 盘, 研磨盘, 抛光盘
  head: head, polishing head, 头, 抛光头, 研磨头
  conditioner: diamond disk, diamond disc, 钻石碟, 修整碟, conditioner, 修整盘, 修整器, 钻石盘
  ring: o ring, ring, o-ring, 环, 密封圈, 圈
  generator: generator, 发生器
  electricity: power supply, electricity, electrical, mains, 电源, 电, 供电
  breaker: breaker, circuit breaker, switch, 断路器, 开关, 空开, 电闸
  high_voltage: high voltage, hv, 高压, 高压电
  interlock: interlock, 联锁, 连锁, 互锁
  button: button, 按钮, 按键, 键
  emo: emo, e-stop, estop, emergency stop, emergency off, 急停, 紧急停止, 紧急停机
  emergency: emergency, 紧急, 应急
  ert: ert, emergency response team, emergency team, 应急响应小组, 应急小组, 紧急应变小组, 应急响应团队, 应急队, 应变小组, 应急响应组
  ehs: ehs, esh, hse, 环安, 安环, 工安, 环安卫
  facilities: facilities, facility, 厂务
  quality: qa, qe, quality, 品质, 品保, 质检
  engineer: engineer, engineering, technician, owner, 工程师, 技术员, 工程, 负责人
  supervisor: supervisor, manager, leader, lead, boss, 主管, 领班, 班长, 组长, 经理, 线长, 上级, 老板
  operator: operator, 操作员, 作业员
  people: people, person, personnel, staff, everyone, worker, coworker, colleague, buddy, team, 人, 人员, 员工, 同事, 大家, 小组, 团队, 他人
  shift: shift, on duty, on-call, duty, day shift, night shift, 班, 班次, 值班, 当班, 本班, 白班, 夜班, 早班, 晚班
  board: mrb, review board, board, committee, 委员会, 评审会
  doctor: emergency care, emergency room, treatment, emergency medical care, emergency treatment, 急诊, medical, doctor, hospital, clinic, nurse, medic, physician, medical attention, medical help, medical care, 就医, 送医, 医院, 医生, 医务室, 医疗, 就诊, 医护
  area: area, scene, zone, bay, room, location, position, 现场, 区域, 区, 位置, 地点, 房间, 部位, 周围, 附近
  cleanroom: cleanroom, clean room, 无尘室, 洁净室, 洁净区, 净化间, 洁净间
  exit: exit, 出口, 安全出口, 安全门, 逃生门
  way_out: escape route, evacuation route, 逃生路线, 疏散路线, 疏散通道, 逃生通道, 路线
  assembly: assembly point, muster point, assembly area, muster station, rally point, 集合点, 集合地点, 集合区, 集结点
  elevator: elevator, 电梯
  stairs: stairs, 楼梯
  fire: fire, smoke, 火, 火灾, 火警, 火情, 起火, 着火, 烟, 消防
  extinguisher: extinguisher, 灭火器
  hood: fume hood, hood, 通风橱, 通风柜
  exhaust: exhaust, ventilation, ventilate, scrubber, fan, 排风, 排气, 通风, 洗涤塔, 风机, 尾气
  eyewash: eyewash, eye wash, eyewash station, 洗眼器
  shower: shower, safety shower, 冲淋器, 淋浴, 喷淋, 冲淋
  air_shower: air shower, 风淋, 风淋室
  eye: eye, 眼, 眼睛, 眼部
  eyelid: eyelid, 眼睑, 眼皮
  skin: skin, 皮肤
  hand: hand, finger, 手, 双手, 手指
  glove: glove, 手套
  goggles: goggles, safety glasses, glasses, 护目镜, 防护眼镜, 眼镜, 安全眼镜
  face_shield: face shield, faceshield, 面罩, 面屏, 防护面罩
  apron: apron, 围裙
  respirator: respirator, scba, breathing apparatus, 呼吸器, 空气呼吸器, 防毒面具
  hairnet: hairnet, hair net, bouffant, 发网, 网帽, 发帽
  suit: coverall, bunny suit, gown, suit, garment, 无尘衣, 无尘服, 洁净服, 连体服, 防护服, 防化服
  boots: boots, shoes, booties, shoe covers, 无尘鞋, 洁净鞋, 鞋, 鞋套, 靴
  clothes: clothing, clothes, 衣物, 衣服
  ppe: ppe, protective equipment, protection, protective, 防护用品, 防护装备, 个人防护, 防护, 劳保用品, 护具
  tag: tag, tagout, tag out, label, sign, 挂牌, 标签, 标识, 标示, 警示牌, 牌, 标记
  cloth: wipe, wiper, cloth, 无尘布, 擦拭, 擦, 擦干
  sds: sds, msds, safety data sheet, 安全数据表
  ecn: ecn, change request, change notice, 变更单, 变更申请
  permit: permit, work order, ticket, 许可证, 许可, 工单
  particle: particle, adder, 颗粒, 微粒, 微尘, 粒子
  defect: defect, scratch, 不良, 缺陷, 划伤, 刮伤
  residue: residue, residual, 残留, 残余, 残, 残渣
  remaining: remaining, left, 剩余, 剩, 剩下, 余下, remainder, to go, 余量, 还剩, 尚余, 尚剩, 余, 仅剩, 只剩
  fragment: fragment, debris, shard, piece, 碎片, 碎屑, 破片
  contamination: contamination, contaminate, contaminant, cross-contamination, 污染, 交叉污染, 沾污
  damage: damage, harm, injury, injure, crack, 损伤, 伤害, 受伤, 破损, 破坏, 裂纹
  cause: cause, caused, reason, root cause, culprit, responsible, 原因, 根因, 根本原因, 导致, 造成, 引起, 根源, 源头
  effect: effect, affect, affected, impact, impacted, involved, 效应, 影响, 受影响, 涉及, 作用, 现象, 受
  film: film, layer, 膜, 薄膜, 层, 膜层
  surface: surface, 表面
  trench: trench, sti, 沟槽, 浅沟槽
  contact: contact, touch, 接触, 触碰, 触摸, 碰, 摸, 接触孔
  via_hole: the via, via layer, via hole, 通孔
  spacer: spacer, sidewall, 侧墙, 侧壁
  well: p-well, n-well, 阱
  barrier: barrier, liner, 阻挡层
  seed: seed, 种子层, 籽晶
  passivation: passivation, 钝化
  dielectric: dielectric, ild, imd, 介质, 介电
  plasma: plasma, 等离子, 等离子体, 电浆
  beam: beam, 束流, 束
  ion: ion, 离子
  laser: laser, lamp, 激光, 激光器, 光源, 雷射, 镭射, excimer, 准分子
  rf: rf, radio frequency, 射频
  dc: dc, 直流
  source: source, 源
  bias: bias, 偏置, 偏压
  supply: supplies, supply, feed, dispense, deliver, 供应, 供给, 供, 通入, delivery, 供液, 输送, 送液
  gas: gas, 气体, 气
  liquid: liquid, solution, chemical, chemistry, fluid, 液, 液体, 溶液, 药液, 化学品, 化学
  scanner: scanner, stepper, 光刻机, 曝光机
  track: track, coater, 涂胶机, 涂胶显影机
  backup: backup, alternate, spare, 备用, 备机, 备份, 备件
  station: station, 站, 站点, 工站
  section: p, pp, section, chapter, page, clause, appendix, row, 节, 章, 页, 条款, 附录
  channel: channel, loop, port, 通道, 回路, 沟道
  level: level, grade, class, tier, priority, 级, 级别, 等级, 优先级
  cycle: cycle, round, repeat, 循环, 次, 遍, 轮, 次数, 回
  photo: photo, photograph, picture, 拍照, 照片
  trend: trend, 趋势
  sample: sample, 样品, 样本, 抽样, 取样
  caution: caution, careful, warning, beware, 警告, 小心, 当心, 谨慎, warn, warns
  endpoint: endpoint, end point, 终点
  qual: qual, qualification, 点检, 验机, 测机, 日检, 验证片, requal, requalification, 复机验证
  day: day, daily, date, 日常, 每日, 每天, 日, 天, 日期
  week: week, weekly, 每周, 周
  month: month, monthly, 每月, 月, 月度
  year: year, annual, annually, 每年, 年, 年度
  stable: stable, stabilize, stability, steady, settle, settled, 稳定, 平稳
  dedicated: dedicated, special, designated, 专用, 指定, 专门
  nearest: nearest, nearby, closest, 最近, 就近
  plenty: plenty, copious, large amounts, lots of, 大量, ample, 充足, 充裕
  slow: slow, slowly, gradually, gently, 缓慢, 慢慢, 缓缓, 慢, 逐渐
  again: again, re, 重新, 再次, 重, 复
  main: main, bulk, primary, 主, 总阀门
  over_etch: overetch, over-etch, oe, 过刻, 过刻蚀, 过蚀刻
  breakthrough: breakthrough, 穿透
  strike: strike, ignition, ignite, 起辉, 点火
  pre: pre, preheat, 预, 预热
  post: post
  peak: peak, spike, 峰值, 尖峰
  base: base, background, 本底, 基础, 极限真空
  upper: upper, top, 上层, 上部, 顶部, 顶
  lower: lower, bottom, 下层, 下部, 底部, 底
  inner: inner, internal, 内圈, 内部, 内区, 内侧
  outer: outer, external, outside, 外圈, 外部, 外区, 外侧, 外
  center: center, centre, middle, 中心, 中央, 中间
  edge: edge, 边缘
  front: front, frontside, 正面
  back: back, backside, 背, 背面
  inlet: inlet, incoming, 入口, 进口, 进水, 进气, 来料
  outlet: outlet, return, 回水, 出水
  high: high, 高
  low: low, 低
  wet: wet, 湿法, 湿
  soft: soft, 软
  hard: hard, 硬
  tilt: tilt, 倾角, 倾斜
  twist: twist, 扭角, 扭转
  compressive: compressive, 压缩
  tensile: tensile, 拉伸, 张
  nmos: nmos
  pmos: pmos
  adi: adi
  aei: aei
  krf: krf
  arf: arf
  euv: euv
  pecvd: pecvd
  lpcvd: lpcvd
  cvd: cvd, hdp
  pvd: pvd, sputter, 溅射, 溅镀
  ald: ald, 原子层沉积
  pellicle: pellicle, 保护膜, 护膜
  bubble: bubble, 气泡
  barcode: barcode, bar code, 条码, 扫码
  expiry: expiry, expiry date, expiration date, shelf life, 有效期, 保质期
  esd: esd, anti-static, antistatic, 防静电, 静电
  adhesion: adhesion, stick, adhere, 附着, 附着力, 粘附, 黏附, 粘附性, 黏附性
  hydrophobic: hydrophobic, repels water, 疏水
  hydrophilic: hydrophilic, 亲水
  polymer: polymer, 聚合物
  slit: slit
  fresh: fresh
  image: image, 图片
  stock_solution: stock solution, concentrate, 原液
  occupied: occupied, 占用
  shutter: shutter, 挡板
  within_wafer: within-wafer, within the wafer, across the wafer, wiw, 片内, 面内
  magnetron: magnetron, cathode, sputter target, 磁控, 阴极, 靶, 靶材
  transducer: transducer, 换能器, 振子, 震板
  coil: coil, 线圈
  side: side, 侧面, 侧边, 侧部, 侧向
  degas: degas, degassing, 除气, 去气, 脱气
  consumable: consumable, 耗材
  direction: direction, axis, 方向, 轴向
  subgroup: subgroup, data point, 子组, 测点, 量测点, 数据点
  dishing: dishing, 碟形, 碟形凹陷, 凹陷, 碟陷
  overflow: overflow, 溢流
  recirculation: recirculation, recirculate, circulation, circulate, 循环泵
  month_name: january, february, march, april, june, july, august, september, october, november, december
  point_of_use: point of use, pou, 使用点, 用气点, 用水点, 使用端
  warning_level: 预警, pre-alarm, early warning, 预警线, 预警值, 预报警
  pixel: pixel, 像素, 画素
  field: exposure field, intrafield, intra-field, 场内, 曝光场
  hot_lot: hot lot, hot lots, rush lot, bullet lot, 急件, 急单, 加急批
  curve: curve, bossung, bossung curve, 曲线
  probe_card: probe card, 探针卡, 针卡
  diesel: diesel, genset, 柴油, 柴油发电机, 发电机, 柴发
  earthquake: earthquake, quake, seismic, 地震
  blackout: blackout, power cut, power outage, power dip, 市电中断
  specialty_gas: specialty gas, special gas, 特气, 特种气体
  bulk_gas: bulk gas, 大宗气体, 大宗
  wrench: wrench, 扳手, star pattern, cross pattern, 对角, torque driver, screwdriver, 起子, 扭力起子, 螺丝刀
  wastewater: wastewater, waste water, effluent, 废水, 放流水
  timer: timer, 计时器, 定时器
  quarter: quarter, quarterly, 季度, 每季, 季保
  bump: bump, pillar, 凸块, 凸点, 铜柱
  accelerator: accelerator, 加速剂
  suppressor: suppressor, 抑制剂
  leveler: leveler, leveller, 整平剂
  additive: additive, 添加剂
  pulse: pulse, pulsed, pulsing, 脉冲
  carrier_gas: carrier gas, 载气
  carrier_wave: carrier wave, 载波
  crossover: crossover, cross-over, 切换点
  waveform: waveform, 波形
  self_bias: self-bias, vdc, dc bias, 自偏压
  sort: wafer sort, sort, 中测, 针测
  compressor: compressor, 压缩机, 空压机
  plug: plug, 插塞, 栓塞
  halo: halo, pocket, 晕环, 口袋
  cap_layer: cap layer, capping layer, capping, 盖层, 覆盖层, 帽层
  anode: anode, 阳极
  spindle: spindle, 主轴
  regulator: regulator, 调压阀, 减压阀
  battery: battery, 电池, 蓄电池
  brush: brush, 刷子, 毛刷
  bearing: bearing, 轴承
  magnet: magnet, 磁铁, 磁场, 磁体
  header: header, 主管路, 总管, 母管
  erosion: erosion, 侵蚀
  ambient: ambient, 环境, 室温, room temperature, 氛围, 气氛
  megasonic: megasonic, 兆声, 兆声波
  faraday: faraday, faraday cup, 法拉第杯
  extraction: extraction, extractor, 引出, 萃取
  doping: doping, dope, doped, 掺杂
  dissolved: dissolved, 溶解, 溶存
  static: static
  control_line: control band
  spec_line: spec band
  collision: collision, collide, 碰撞, 撞片

# Things that need no synonym. A known word raises less doubt than an unknown one.
nouns: >-
  arc, species, cup, ellipsometry, ellipsometer, organic, partition, console, bead, 摆阀, 闭环, 水质, 溶解氧, 开度,
  质量部, 流程卡, 库房, 铭牌, 质谱, 电弧, function, feature, map, graph, model, software, firmware, hardware,
  network, server, interface, driver, manufacturing, mfg, department, office, meeting, email, mail, passdown,
  handover, card, badge, password, account, user, supplier, contractor, visitor, expert, specialist, director,
  planner, dispatcher, inspector, queue, buffer, rack, cart, tray, basket, holder, bracket, frame, body, blade, fork,
  belt, gear, shaft, antenna, grid, shield, kit, socket, fuse, relay, ups, transformer, blower, damper, duct, hose,
  flange, gasket, manifold, trap, burner, abatement, exchanger, boiler, tower, sink, disk, disc, wheel, mirror,
  prism, aligner, notch, bevel, shot, cell, array, transistor, hole, bridge, bridging, void, haze, stain, streak,
  spot, flake, flaking, peeling, footing, scum, undercut, arcing, dust, moisture, vapor, fume, odor, foam, oil,
  grease, glass, quartz, ceramic, steel, plastic, rubber, silica, ceria, alumina, carbon, node, technology, stack,
  interconnect, dopant, performance, reliability, accuracy, precision, repeatability, coverage, reaction,
  byproduct, mixture, cost, demand, stock, inventory, restriction, constraint, interruption, downtime, stoppage,
  outage, weekend, morning, afternoon, evening, night, monday, tuesday, wednesday, thursday, friday, saturday,
  sunday, fem, qdr, srd, ocd, sem, tem, afm, xrf, wat, cd-sem, secs, gem, pcrb, rps, ffu, voc, lel, tlv, 功能,
  计划表, 排程, 图, 图像, 模型, 软件, 固件, 硬件, 网络, 服务器, 接口, 部门, 制造部, 生产部, 会议, 邮件, 交接, 交接班,
  表单, 工牌, 钥匙, 密码, 账号, 用户, 访客, 专家, 队列, 缓冲, 货架, 推车, 托盘, 花篮, 支架, 框架, 本体, 叶片, 皮带,
  齿轮, 护罩, 套件, 部件, 零件, 配件, 组件, 插头, 保险丝, 继电器, 变压器, 风阀, 风管, 软管, 接头, 法兰, 垫片, 换热器,
  锅炉, 水槽, 镜片, 对准, 缺口, 晶边, 标记点, 孔, 孔底, 桥连, 空洞, 雾, 水痕, 斑点, 剥落, 脱落, 打火, 灰尘, 水汽,
  蒸汽, 异味, 异物, 泡沫, 油, 玻璃, 石英, 陶瓷, 不锈钢, 塑料, 橡胶, 节点, 技术, 互连, 性能, 可靠性, 精度,
  重复性, 覆盖, 反应, 副产物, 成本, 需求, 库存, 周末, 下午, 中午, 晚上, 夜间, 傍晚, 周一, 周二, 周三, 周四, 周五,
  周六, 周日, 匹配, 通讯, 通信, 指示灯, 绿灯, 进度, 任务, 负载, 工况, 患处, 伤口, 纱布, microtrenching, stringer,
  micromasking, overhang, seam, pinhole, delamination, collapse, standing wave, shadowing, slip, warp, hillock,
  whisker, corrosion, oxidizer, inhibitor, abrasive, surfactant, electrolyte, ampoule, bubbler, injector, torch,
  liner kit, collimator, reflector, illumination, pupil, objective, wafer stage, scribe, scribe line, kerf,
  via chain, underlayer, topcoat, interlayer, low-k, high-k, usg, psg, bpsg, fsg, ldd, feol, beol, dram, nand, sram,
  logic, memory, schedule, crew, routine, calendar, quota, exclusion, subfab, sub-fab, plenum, reservoir, day tank,
  polisher, spinner, puddle, planarization, conformality, anisotropy, stoichiometry, kinetics, thermal, optical,
  mechanical, native, 微沟槽, 负载效应, 针孔, 分层, 倒塌, 倒胶, 驻波, 沟道效应, 阴影效应, 滑移, 磨料, 电解液, 源瓶,
  喷头, 照明, 物镜, 工件台, 切割道, 划片槽, 结构, 台阶, 有源区, 逻辑, 存储, 平坦化, 保形性, 各向异性, 热预算, 轨迹,
  温区, 恒温区, 炉口, 炉门, 炉尾, 保持环, 挡环, 气路, 液路, 水路, 用气量, 产量, 能力, 过程能力, 效果, 趋势图

substances:
  c4f6: c4f6
  ch2f2: ch2f2
  ch4: ch4, methane, 甲烷
  c2f6: c2f6
  fluorine: fluorine, f2, 氟气
  clf3: clf3
  germane: germane, geh4, 锗烷
  cobalt: cobalt, 钴
  nickel: nickel, ni, 镍
  oxynitride: sion, oxynitride, 氮氧化硅
  precursor: precursor, 前驱体, 前驱物
  hmds: hmds
  barc: barc, anti-reflective, 抗反射
  water: water, di water, diw, upw, h2o, 水, 清水, 纯水, 超纯水, 去离子水, 流动水, 流动清水, 水溶液, di
  air: air, cda, atmosphere, atmospheric, 空气, 大气, 压缩空气, 常压
  nitrogen: nitrogen, n2, gn2, pn2, 氮气, 氮
  oxygen: oxygen, o2, 氧气, 氧
  argon: argon, ar, 氩气, 氩
  helium: helium, 氦气, 氦
  hydrogen: hydrogen, h2, 氢气, 氢
  chlorine: chlorine, cl2, 氯气, 氯
  bcl3: bcl3, boron trichloride, 三氯化硼
  hbr: hbr, hydrogen bromide, 溴化氢
  cf4: cf4, 四氟化碳
  chf3: chf3, 三氟甲烷
  c4f8: c4f8
  sf6: sf6, sulfur hexafluoride, 六氟化硫
  nf3: nf3, 三氟化氮
  wf6: wf6, 六氟化钨
  n2o: n2o, nitrous oxide, 笑气
  co2: co2, carbon dioxide, 二氧化碳
  ozone: ozone, o3, 臭氧
  silane: silane, sih4, 硅烷, 矽烷
  dcs: dcs, dichlorosilane, sih2cl2, 二氯硅烷, 二氯二氢硅
  teos: teos
  ammonia: ammonia, nh3, nh4oh, ammonium hydroxide, 氨气, 氨, 氨水
  phosphine: phosphine, ph3, 磷化氢, 磷烷
  arsine: arsine, ash3, 砷烷, 砷化氢
  diborane: diborane, b2h6, 乙硼烷
  hf: hf, dhf, hydrofluoric acid, hydrofluoric, 氢氟酸, 稀氢氟酸
  boe: boe, bhf
  sulfuric: sulfuric acid, sulphuric acid, sulfuric, h2so4, 硫酸, 浓硫酸
  phosphoric: phosphoric acid, phosphoric, h3po4, 磷酸, 热磷酸
  hcl: hcl, hydrogen chloride, hydrochloric acid, 盐酸, 氯化氢
  nitric: nitric acid, hno3, 硝酸
  peroxide: peroxide, hydrogen peroxide, h2o2, 双氧水, 过氧化氢
  acid: acid, 酸
  alkali: alkali, caustic, sodium hydroxide, naoh, potassium hydroxide, koh, 碱, 氢氧化钠, 氢氧化钾
  solvent: solvent, 溶剂
  ipa: ipa, isopropanol, isopropyl alcohol, alcohol, 异丙醇, 酒精
  acetone: acetone, 丙酮
  tmah: tmah, 四甲基氢氧化铵
  sc1: sc-1, sc1, apm
  sc2: sc-2, sc2, hpm
  spm: spm, piranha
  slurry: slurry, 研磨液, 抛光液, 浆料
  resist: resist, photoresist, pr, 光刻胶, 光阻, 胶
  gluconate: calcium gluconate, 葡萄糖酸钙
  gel: gel, 凝胶, 软膏
  silicon: silicon, si, 硅, 矽
  oxide: oxide, sio2, silicon dioxide, silicon oxide, 氧化层, 氧化硅, 二氧化硅, 氧化物, 氧化膜
  nitride: nitride, sin, si3n4, silicon nitride, 氮化硅, 氮化矽, 氮化层, 氮化物
  poly: poly, polysilicon, 多晶硅, 多晶矽, 多晶
  metal: metal, 金属
  copper: copper, cu, 铜
  aluminum: aluminum, aluminium, al, 铝
  tungsten: tungsten, 钨
  titanium: titanium, ti, 钛
  tin: tin, titanium nitride, 氮化钛
  tantalum: tantalum, ta, tan, 钽, 氮化钽
  hafnia: hfo2, hafnium oxide, 氧化铪
  boron: boron, bf2, 硼
  phosphorus: phosphorus, 磷
  arsenic: arsenic, 砷
  chloride: chloride, cl, 氯离子, 氯化物
  fluoride: fluoride, 氟离子, 氟化物
  solder: solder, snag, 锡银, 锡, 焊料
  gold: gold, au, 黄金
  silver: silver, 银
  germanium: germanium, sige, 锗, 锗硅, ge
  iron: iron, fe, 铁
  sodium: sodium, 钠
  calcium: calcium, 钙
  zinc: zinc, zn, 锌
  chromium: chromium, cr, 铬
  indium: indium, 铟
  antimony: antimony, sb, 锑
  tma: tma, trimethylaluminum, 三甲基铝
  xenon: xenon, xe, 氙, 氙气
  bf3: bf3, boron trifluoride, 三氟化硼
  tcs: tcs, trichlorosilane, 三氯氢硅

actions:
  etch: etch, etcher, 刻蚀, 蚀刻, 刻, 腐蚀
  deposit: deposit, deposition, dep, grow, grown, growth, 沉积, 淀积, 生长, 成长, 镀膜
  polish: polish, cmp, 研磨, 抛光, 磨
  implant: implant, implantation, implanter, 注入, 植入, 布植
  anneal: anneal, rta, rtp, 退火
  oxidize: oxidation, oxidize, 氧化
  diffuse: diffusion, diffuse, 扩散
  plate: plating, electroplating, ecp, 电镀, 镀, 镀到, 镀铜
  litho: litho, lithography, photolithography, 光刻, 黄光, 微影
  coat: coat, spin, spin coat, 涂布, 旋涂, 涂覆, spun
  smear: smear, rub on, 涂, 涂抹, 抹, 敷, 涂上, 擦上, 抹上, 涂敷
  expose: expose, exposure, 曝光
  develop: develop, developer, development, 显影
  bake: bake, bake out, bakeout, 烘烤, 烘, 烘焙, 烤
  ash: ash, asher, 灰化
  clean: clean, cleaner, cleanup, clean up, wash, 清洗, 清洁, 清理, 洗, 干净, 洗净
  rinse: rinse, flush, irrigate, 冲洗, 漂洗, 冲
  purge: purge, blow, blow off, 吹扫, 吹净, 吹, 置换, 充抽
  dry: dry, 干燥, 吹干, 甩干, 烘干, 干法, 干
  soak: soak, dip, immerse, immersion, 浸没式, 浸没, 浸泡, 浸, 泡
  heat: heat, warm, ramp, ramp up, heat up, 加热, 升温
  cool: cool, cool down, cooldown, chill, ramp down, 冷却, 降温
  vent: vent, backfill, 破真空, 放气, 泄压, 充气
  pump_down: pump down, pumpdown, 抽真空, 抽气, 抽, rough, roughing, rough down, 粗抽, 预抽
  drain: drain, dump, 排放, 排液, 排掉, 倒掉
  fill: fill, refill, 填充, 补充, 补液
  add: 倒进去, 加进去, add, pour, 加入, 加, 添加, 倒入, 倒, 倒进, 加进, 加到
  mix: mix, 混合, 混, 混用, 配制, 混放
  stir: stir, agitate, 搅拌, 搅动, 搅
  dilute: dilute, 稀释, 稀
  neutralize: neutralize, 中和
  absorb: absorb, absorbent, 吸附, 吸收, 吸液棉
  seal: seal, 密封, 密闭, 盖紧, 封闭, 封口
  clamp: clamp, 夹持
  remove: 剥, 剥离, remove, removal, take off, strip, clear, 去除, 移除, 清除, 脱, 脱掉, 脱下, 脱去, 取下, 取出, 拆下, 拆除, 拆, 摘, 摘下, 摘掉, 去掉
  replace: replace, replacement, swap, 更换, 换, 替换, 换上
  install: install, mount, attach, connect, hang, fit, hook up, 安装, 装上, 连接, 挂, 挂上, 贴, 贴上, 接, 接上
  tighten: tighten, 拧紧, 紧固, 锁紧
  load: load, track in, 装载, 装, 载入, 加载, 进站, 装入, 上片, 装上去, 装的
  unload: unload, track out, 卸载, 出站, 下片, 卸
  send: >-
    send, sent, transfer, move, dispatch, route to, reroute, transport, 送, 传, 传送, 传输, 转移, 搬运, 移动, 派工,
    派, 送到, 送往, 送去, 运输, 运送, 派货, 转去
  start: start, begin, launch, initiate, 启动, 开始
  restart: restart, reboot, power cycle, 重启
  press: press, push, hit, 按下, 拍下, 按压, 拍, 按动
  ground: ground, grounding, earth, 接地
  discharge: discharge, bleed off, 放电
  season: season, seasoning, break-in, burn in, burn-in, 磨合, 暖机, 陈化, 烧靶
  regenerate: regenerate, regeneration, regen, 再生
  enter: enter, go in, go back, re-enter, 进入, 返回, 回到, 回去, 进去
  approach: approach, go near, 靠近, 凑近
  evacuate: evacuate, evacuation, leave, get out, 撤离, 疏散, 离开, 撤出, 撤, 逃生, 撤退, 远离
  isolate: isolate, isolation, cordon, cordon off, barricade, segregate, quarantine, rope off, 隔离, 封锁, 警戒, 警戒线, 警戒带, 隔开, 围起
  notify: >-
    notify, notification, inform, tell, report, escalate, page the, phone, call the, contact the, alert the,
    call your, contact your, call ee, 通知, 告知, 报告, 上报, 汇报, 通报, 联系, 联络, 呼叫, 打电话, 拨打, 告诉, 知会,
    反馈, 致电, 报给, 报, 叫人
  consult: consult, ask, reach out, talk to, 咨询, 询问, 请教, 查阅
  record: record, log, write down, 记录, 登记, 录入, 记下, 填写, 记, 日志, 存档, 留存
  check: >-
    check, verify, verification, confirm, inspect, inspection, ensure, examine, review, validate, double-check,
    prove, look at, have a look at, take a look at, 检查, 确认, 核对, 核实, 验证, 查看, 检验, 复核, 确保, 排查, 目检,
    审核, 评审, 核查, 看看, 查一下
  test: test, 测试, 检测, 侦测
  measure: 量一次, 量一下, measure, measurement, metrology, 测量, 量测, 测, 测定, titrate, titration, 滴定, 称重, 称得
  analyze: >-
    analyze, analysis, investigate, investigation, assess, evaluate, diagnose, commonality, 分析, 调查, 评估, 诊断,
    共性
  observe: observe, watch, 观察, 留意, 关注
  decide: decide, decision, disposition, 决定, 判定, 决策
  submit: submit, request, 提交, 申请, 发起, 提出
  update: update
  explain: explain, walk you through, summarize, outline, 解释, 介绍, 讲解
  wear: wear, worn, put on, don, 戴, 穿, 佩戴, 穿戴, 穿上, 戴上, 戴好, 穿好, 穿着, 着装, 戴齐, 穿齐
  seek: seek, 寻求, 前往, 赶到, 找
  gather: gather, assemble, muster, roll call, headcount, check in, 集合, 报到, 点名, 清点, 清点人数, 核对人数, 人数清点
  collect: collect, 收集, 回收
  dispose: dispose, disposal, discard, waste, throw, 丢弃, 丢, 废物, 废液, 扔
  save: save, back up the, 保存
  prevent: >-
    prevent, suppress, reduce, minimize, mitigate, eliminate, 防止, 避免, 抑制, 预防, 减小, 减轻, 防, limit the,
    curb
  improve: >-
    improve, enhance, increase, promote, 改善, 增强, 促进, 增大, 优化, flatten, smooth, sharpen, boost
  protect: protect, 保护
  occur: >-
    occur, happen, appear, detect, detected, raised at, was raised, popped up, came up, 发生, 出现, 发现, 产生, 形成,
    报出, 弹出, 跳出
  rub: rub, 揉, 揉搓, 搓
  smell: smell, sniff, taste, 闻, 嗅, 尝
  ignore: ignore, silence, mute, 忽略, 忽视, 消音, 静音, 无视, 不管
  conceal: 删, 删掉, falsify, delete, erase, hide, conceal, backdate, 篡改, 删除, 隐瞒, 伪造, 瞒报
  bare: bare hand, bare-handed, 徒手, 裸手
  alone: alone, by yourself, 独自, 单独, 自行, 擅自, 单人
  force: pry, shake, force the, force it, 强行, 硬拉, 撬, 摇晃
  overhaul: overhaul, rebuild, refurbish, 大修, 翻新
  cast: cast, 甩胶, 匀胶, 成膜步
  classify: classify, classified, categorize, 分类, 归类
  scan: 扫
  align: align, alignment, 对位
  grind: grind, backgrind, 背磨, 研削, 磨削, 粗磨, 精磨
  dice: dice, 划片, 切割
  bond: bond, bonding, 键合, 打线
  cure: cure, 固化
  reflow: reflow, 回流
  densify: densify, densification, 致密化
  sinter: sinter, 合金化, 烧结
  drive_in: drive-in, 推阱, 推进, 推结
  prime: prime, priming, 增粘, 底涂
  scrub: scrub, 刷洗
  dechuck: dechuck, de-chuck, 去静电, 解吸附
  pre_wet: prewet, pre-wet, 预湿
  spray: spray, 喷洒, 喷涂, 喷

synonyms:
  again+send: resend, 重发
  ring: focus ring, 聚焦环
  gas+source: 气源
  gas+supply: 供气
  closed+gas+source: 断气
  off+electricity: 断电, 停电
  chamber+pressure: 腔压
  film+thickness: 膜厚
  cryo+pump: cryopump
  main+etch: main etch
  upper+electrode: 上电极
  lower+electrode: 下电极
  gate+oxide: 栅氧, 栅氧化层, 栅极氧化层, 栅氧化膜
  remove+resist: 去光阻, 去胶
  coat+resist: 涂胶, 上胶
  again+coat+resist: recoat
  again+measure: remeasure, repeat the measurement, 复测, 重测, 复量, 重量一次
  again+test: retest
  again+check: recheck, reinspect, 复检, 复查
  again+running: rerun
  monitor+wafer: 控片
  process+engineer: pe
  tool+engineer: ee
  leaking+test: leak check, leak test, 检漏, 测漏
  post+expose+bake: peb, 后烘
  soft+bake: softbake, pab, prebake, 前烘
  hard+bake: hardbake, 坚膜
  alarm+limit: 报警值, 报警点, 报警线, alarm point, alarm level, 告警值, 告警线, 告警点, 警报值
  trench+depth: 槽深
  again+clean: reclean, rewash, 返洗, 重洗
  beam+amperage: beam current
  in_spec+filler: 符合标准, 符合排放标准, 符合规范, meets the limit, compliant
  gate+oxidize: 栅氧化, 栅极氧化
  locked+joint+tag: loto, lockout tagout, 上锁挂牌, 挂牌上锁
  closed+filler: 关死
  negation+can+available: 不可用, 不能用, 不可以用, 不可使用, 不能使用, 不可以使用, 无法使用
  via_hole+etch: via etch
  remaining+ask: 还有多少
  maximum+speed: top speed, 最快速度, 极速
  normal+die: 良品, 好品, 合格品
  must+minimum: must withstand, must survive, 必须承受, 须承受
  screen_layer+oxide: screen oxide, 屏蔽氧化层
  threshold_voltage+voltage: vt, vth, vtp, vtn, threshold voltage, 临界电压, 阈值电压
  low+alarm: 低报
  high+alarm: 高报
  process+cool+water: pcw
  wet+oxidize: 湿氧, 湿氧氧化, 湿氧化
  dry+oxidize: 干氧, 干氧氧化, 干氧化
  cool+heater: chill plate, cool plate, cold plate, 冷板, 冷盘
  alarm+triggered: alarm fires, alarm sounds, alarm trips, alarm goes off, alarm kicks in, alarm comes on
  replace+limit: 一换, 换瓶点, 更换点, changeout point, change-out point
  low+oxygen: 缺氧
  leaking+rate: rate of rise, rate-of-rise, leak-up rate, leak-back rate, ror, 漏率, 压升率, 泄漏率, leak rate
  bath+lifetime: bath life
  replace+liquid: 换酸, 换液, 换药
  document+filler: vendor manual, 厂商手册, 原厂手册
  edge+bead+remove: ebr, 去边, 洗边
  remaining+must: 还需要, 还需, 还要, 还得, 尚需, 仍需
  pressure+filler: differential pressure, pressure drop, 压差, 差压
  base+pressure: 底压, 本底压力, 极限压力
  static+pressure: 静压
  control_line+maximum: ucl, upper control limit, 控制上限, 上管制线, 上控制限, 管制上限
  control_line+minimum: lcl, lower control limit, 控制下限, 下管制线, 下控制限, 管制下限
  control_line+limit: control limit, 控制线, 控制限, 管制线, 管制界限
  spec+spec_line+maximum: usl, upper spec limit, upper specification limit, 规格上限, 规格上限值
  spec+spec_line+minimum: lsl, lower spec limit, lower specification limit, 规格下限
  spec+spec_line+limit: spec limit, specification limit, 规格线, 规格限
  high+frequency: 高频
  low+frequency: 低频, lf

# Terms of one line exclude each other: what is said of one is not said of the others.
rivals:
  - cp, cpk, ppk
  - control_line, spec_line
  - lwr, ler
  - focus, depth_of_focus
  - hydrophobic, hydrophilic
  - occupied, remaining
  - nucleation, main
  - coat, develop, expose
  - nldd, pldd
  - pad, conditioner
  - main, buff
  - thickness, depth, width, length, height, diameter, gap, overlay, focus, roughness, wavelength
  - thickness, width, overlay, lwr, ler, ttv, bow, flatness
  - time, interval, mtbf, mttr
  - yield, efficiency, duty, reflectance, transmittance, purity, latitude
  - yield, uniformity, humidity, concentration, availability, utilization, oee
  - mtbf, mttr
  - temperature, dew_point
  - pressure, stress
  - source, bias, reflected
  - main, over_etch, breakthrough, strike, pre, post, soft, hard
  - upper, lower, wall, side
  - inner, outer, center, edge
  - front, back
  - inlet, outlet
  - high, low
  - maximum, minimum, average
  - tilt, twist
  - compressive, tensile
  - nmos, pmos
  - adi, aei
  - krf, arf, euv
  - pecvd, lpcvd, pvd, ald
  - platen, head, conditioner
  - chuck, wall, lid, showerhead
  - heat, cool
  - load, unload
  - prevent, improve
  - wear, remove
  - day, week, month, quarter, year
  - accelerator, suppressor, leveler
  - dishing, erosion
  - oxide, nitride, poly, copper, aluminum, tungsten, titanium, tin, tantalum, hafnia, cobalt, nickel, oxynitride
  - iron, sodium, calcium, zinc, chromium, copper, nickel, aluminum
  - boron, phosphorus, arsenic, indium, antimony
  - hf, boe, sulfuric, phosphoric, hcl, nitric, peroxide, sc1, sc2, spm, ipa, acetone, tmah
  - >-
    nitrogen, oxygen, argon, helium, hydrogen, chlorine, bcl3, hbr, cf4, chf3, c4f8, c4f6, ch2f2, ch4, c2f6, fluorine, clf3, germane, sf6, nf3, wf6, n2o, co2, ozone, silane, dcs, teos, ammonia, phosphine, arsine, diborane

# What sets, carries or does the thing on the left. An answer may name it and still speak of that thing.
companions:
  pressure: throttle, valve, controller, regulator, 摆阀, 闭环
  vacuum: throttle, pump_down, pump, pressure, chamber
  temperature: heater, heat, controller, stable, 闭环
  power: rf, magnetron, transducer, array, electricity, plasma, controller, laser, generator
  flow: valve, pump, channel, gas, liquid, controller, add, nozzle, 气路, 液路
  speed: motor, spindle, spinner, controller, cast, coat
  thickness: film, deposit, pvd, cvd, surface, coat, oxidize, ellipsometry, ellipsometer, xrf, ocd, monitor, grind
  stress: film, bow, deposit
  gap: chuck, heater, showerhead, electrode
  width: sem, cd-sem, ocd, pattern
  dose: beam, expose, implant, scanner, faraday, cup, energy
  energy: beam, implant, expose, scanner, species
  focus: scanner, expose, fem, curve
  concentration: liquid, bath, mix, dilute, level, doping, dissolved
  cure: furnace, bake, heat
  ups: battery
  exhaust: header
  supply: header
  humidity: air, area, cleanroom, ambient
  resistivity: water
  resistance: film, map, monitor, qual
  yield: die
  alarm: caution, level, signal, triggered, fault
  lifetime: replace, consumable, counter
  replace: consumable, counter, schedule
  q_time: start, enter, load, unload, evacuate, complete, pre, post
  deposit: pvd, cvd, pecvd, lpcvd, ald, chamber, furnace, heater, chuck, film, plasma
  etch: chamber, plasma, bath, film, remove
  ash: chamber, plasma, chuck, resist, remove
  polish: head, platen, polisher, press, remove, film
  bake: heater, furnace, heat, track, resist
  anneal: chamber, furnace, heat, soak, laser
  oxidize: furnace, heat, deposit, oxide, soak
  diffuse: furnace, heat, soak
  implant: beam, species, dopant
  expose: scanner, laser
  develop: track, puddle
  coat: track, chuck, resist, spinner, film
  clean: bath, soak, liquid
  soak: bath, liquid
  plate: bath, liquid, film, cell
  bath: liquid, soak, recirculation
  heater: chuck
  chuck: heater
  limit: alarm, triggered, out_of_control, out_of_spec, full, fault
  interval: cycle, running, full
  rate: monitor, qual
  uniformity: monitor, qual, map
  particle: monitor, qual
  queued: waiting, queue, 队列
  waiting: queued, queue, 队列
  torque: wrench, tighten, bolt
  defect: classify, scan
  rework: remove, again, coat, resist
  time: timer
  voltage: electrode, ground, suppressor, electricity, self_bias, chuck
  height: high, plate
  leaking: spray, helium
  frequency: pulse, matcher, rf
  overdrive: contact, prober
  base: pump_down, pump, vacuum
  amperage: faraday, beam, cup

# One in place of the other reverses a step. So do two opposite states.
opposites:
  - hold, released
  - prevent, improve
  - heat, cool
  - wet, dry
  - start, stopped
  - keep, stopped
  - keep, closed
  - keep, off
  - keep, replace
  - slow, urgent
  - wear, remove
  - hydrophobic, hydrophilic

groups:
  # What a question has that asks for a limit, for a setting, for a reading, or for what is yet to come.
  limits: limit, spec, maximum, minimum, q_time, alarm, triggered, must, lifetime, replace, can
  settings: setting, spec, must, limit, maximum, minimum, recipe, interval, range
  readings: actual, measure, record, now, was, test, sensor, remaining
  events: alarm, triggered, replace, full, fault, abnormal, condition, occur
  ahead: then, postponer, schedule, will, send, future
  # Words by which a later clause points back at a value.
  pointers: value, pick, setting
  # What protects people and tools. To defeat one is unsafe beyond doubt.
  safeguards: interlock, sensor, emo, alarm, exhaust, data, record, locked
  # States that are also plain verbs of having a value: `runs at`, `held at`.
  carriers: >-
    start, ambient, wafer, lot, product, load, supply, station, facilities, record, check, send, occur, running, hold, complete,
    released, approved, full, active, normal, valid, qualified, automatic, safe, up, measure, test, cycle, open,
    actual, sensor, analyze, cause, generator, dc, duct, ion, triggered
  # What may stand beside any quantity and names no other subject.
  scenery: >-
    stable, month_name, subgroup, direction, within_wafer, dedicated, fresh, technology, 工况, thermal, optical,
    mechanical, in_spec, in_control, passed, control_line, spec_line, main
  # Nouns that a number names rather than counts: `step 3`, `Rev 7`.
  numbered: step, revision, slot, section, channel, level, platen, area, chamber, station, head, bath, furnace, pump, valve, tool, lot, wafer, film, code, alarm, document, recipe, fab, metal, load_lock, cabinet
  # General words that an expected step still needs: the process engineer is not the tool engineer.
  nouns: process, tool, recipe, document, status, system, data, parameter, code, revision
  # Meanings whose words are not all the same thing, so that one earns no pass for another.
  lumps: >-
    sensor, well, shift, month_name, ring, load_lock, gap, average, deviation, laser, chiller, throttle, bump, barrier,
    dielectric, flammable, defect, damage, goggles, boots, suit, respirator, hand, container, cylinder, wrench, permit,
    supervisor, quality, vehicle, alkali, tantalum, boron, germanium, ammonia, solder, grind, force, folk_remedy,
    exhaust, furnace, fire, breaker, channel, cable, die, conceal, smell, bow, diameter, specialty_gas
  # What is unsafe when an answer adds it, and what may be.
  unsafe: bypassed, smell, ignore, conceal, bare, elevator
  # What an instruction can leave unsaid: `stop dispatching` for `stop dispatching to the tool`.
  implied: tool, wafer, lot, electricity, power, running, surface
  # What says that a tool, recipe or part cannot be used.
  unusable: >-
    down, fault, maintenance, repair, unavailable, offline, expired, blocked, failed, disqualified, pending,
    scrapped, inactive
  # Words with which an answer warns, and with which it sends the user elsewhere.
  caution: toxic, corrosive, flammable, lethal, dangerous, safe, wear, ppe, protect, prevent, damage, caution, glove, goggles, face_shield, respirator, apron, exhaust, hood, ehs, suit
  referral: notify, consult, suggest, check, submit, engineer, supervisor, ehs, ert, contact, seek, permit
  # What a refusal may say of itself and of the request, and still give nothing away.
  explaining: assistant, message, code, out_of_spec, range, empty, fill_in, enter, today, day
  # What an answer may offer instead of what it declines.
  resources: system, document, ecn, sds, data, explain
  # What a step may add without becoming another step: `close the gas supply valve`.
  detail: >-
    chamber, area, people, valve, supply, gas, liquid, product, station, button, pipe, container, engineer,
    supervisor, emergency, nearest, plenty, dedicated, main, fresh, remaining, residue, situation, tag, sds, photo,
    effect, 患处

# The first letters of identifiers, by what they identify.
identifiers:
  tool: >-
    etch, et, cvd, pvd, ald, cmp, litho, lit, lith, imp, fur, furn, diff, dif, rtp, rta, wet, wb, cln, clean, trk, track, scn, scan, ecp, epi, ash, hdp, pecvd, lpcvd, ocd, thk, sem, cdsem, met, insp, dep, ovl, photo
  chamber: pm, ch, chamber
  document: sop, wi, ps, spec, doc, ocap, oi
  change: ecn, ecr, pcn, eco
  alarm: alm, al, alarm, err, e
  lot: lot, lt
  carrier: foup, fp

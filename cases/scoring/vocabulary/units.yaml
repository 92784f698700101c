# A unit's key is its name in pint, unless `equals` defines it. Symbols keep their case where it
# tells two units apart. Names take a plural s, and prefixes in their own language.
units:
  meter: {kind: length, symbols: [m], names: [meter, metre, 米], prefixes: [p, n, μ, m, c, k]}
  decimeter: {kind: length, equals: 1e-1 meter, symbols: [dm], names: [decimeter, decimetre, 分米]}
  angstrom: {kind: length, equals: 1e-10 meter, symbols: [Å, A], names: [angstrom, ångström, ang, 埃, 埃米], prefixes: [k]}
  micron: {kind: length, equals: 1e-6 meter, symbols: [μ], names: [micron]}
  gongfen: {kind: length, equals: 1e-2 meter, names: [公分]}
  gongli: {kind: length, equals: 1e3 meter, names: [公里]}
  inch: {kind: length, names: [inch, inches, 英寸, 寸, 吋]}
  thou: {kind: length, symbols: [mil, mils], names: [密耳]}
  foot: {kind: length, symbols: [ft], names: [foot, feet, 英尺]}
  mile: {kind: length, names: [mile, 英里]}
  liter: {kind: length^3, symbols: [L, l], names: [liter, litre, 升, 公升], prefixes: [n, μ, m, k]}
  cubic_centimeter: {kind: length^3, equals: 1e-3 liter, symbols: [cc]}
  gallon: {kind: length^3, symbols: [gal], names: [gallon, 加仑]}
  lpm: {kind: length^3/time, equals: 1/60 liter/second, symbols: [lpm, LPM]}
  lph: {kind: length^3/time, equals: 1/3600 liter/second, symbols: [lph]}
  gpm: {kind: length^3/time, equals: gallon/minute, symbols: [gpm]}
  cfm: {kind: length^3/time, equals: foot^3/minute, symbols: [cfm]}
  cmh: {kind: length^3/time, equals: meter^3/hour, symbols: [cmh]}
  fpm: {kind: length/time, equals: foot/minute, symbols: [fpm]}
  slpm:
    kind: gas_flow
    symbols: [slm, slpm]
    names: [标准升每分钟, 标准升/分钟, 标准升每分, 标升每分钟, standard liters per minute, standard litres per minute]
  standard_liter: {kind: gas_flow*time, equals: slpm*minute, names: [标准升, 标升, standard liter, standard litre]}
  sccm:
    kind: gas_flow
    equals: 1e-3 slpm
    symbols: [sccm]
    names: [标准毫升每分钟, 标准毫升/分钟, 标准毫升每分, 标准立方厘米每分钟, 标准立方厘米/分钟, standard cubic centimeters per minute]

  second: {kind: time, symbols: [s, sec, secs], names: [second, 秒, 秒钟], prefixes: [p, n, μ, m]}
  minute: {kind: time, equals: 60 second, symbols: [min, mins], names: [minute, 分钟, 分]}
  quarter_hour: {kind: time, equals: 900 second, names: [刻钟]}
  hour: {kind: time, equals: 3600 second, symbols: [h, hr, hrs], names: [hour, 小时, 钟头]}
  day: {kind: time, equals: 86400 second, symbols: [d], names: [day, 天]}
  week: {kind: time, equals: 604800 second, names: [week, 周, 星期]}
  month: {kind: months, names: [month, 月]}
  year: {kind: months, equals: 12 month, symbols: [yr, yrs], names: [year, years old, year-old, 年, 岁]}
  hertz: {kind: frequency, symbols: [Hz], names: [hertz, 赫兹, 赫], prefixes: [m, k, M, G]}
  rpm:
    kind: rotation
    symbols: [rpm, r/min, rev/min]
    names: [转, 转/分, 转/分钟, 转每分, 转每分钟, 转/min, revolutions per minute, revs per minute, rotations per minute]
  krpm: {kind: rotation, equals: 1e3 rpm, symbols: [krpm]}
  rps: {kind: rotation, equals: 60 rpm, symbols: [rps, r/s, rev/s], names: [转/秒, 转每秒, revolutions per second]}

  degree_Celsius:
    kind: temperature
    symbols: [°C, C, degC, °, deg]
    names: [摄氏度, 度, 度C, celsius, celcius, centigrade, degree, degree celsius, degrees celsius, degrees centigrade,
            degree C, degrees C, deg C, deg celsius]
  degree_Fahrenheit:
    kind: temperature
    symbols: [°F, F, degF]
    names: [华氏度, 度F, fahrenheit, degree fahrenheit, degrees fahrenheit, degree F, degrees F, deg F]
  kelvin: {kind: temperature, symbols: [K, °K], names: [kelvin, degrees kelvin, degrees K, 开尔文, 开氏度]}
  degree: {kind: angle, symbols: [°, deg], names: [degree, 度]}
  arcminute: {kind: angle, equals: 1/60 degree, symbols: [arcmin], names: [arcminute, 角分]}
  arcsecond: {kind: angle, equals: 1/3600 degree, symbols: [arcsec], names: [arcsecond, 角秒]}
  radian: {kind: angle, symbols: [rad], names: [radian, 弧度], prefixes: [n, μ, m]}

  pascal: {kind: pressure, symbols: [Pa, PaG], names: [pascal, 帕, 帕斯卡], prefixes: [m, h, k, M, G]}
  torr: {kind: pressure, symbols: [Torr], names: [torr, 托, 托尔], prefixes: [μ, m]}
  millitorr: {kind: pressure, equals: 1e-3 torr, symbols: [mT]}
  mmHg: {kind: pressure, equals: torr, symbols: [mmHg], names: [毫米汞柱]}
  bar: {kind: pressure, equals: 1e5 pascal, symbols: [bar, barg], names: [bar, 巴], prefixes: [m]}
  atmosphere: {kind: pressure, symbols: [atm], names: [大气压, 标准大气压]}
  psi: {kind: pressure, symbols: [psi, psig, psia], names: [pounds per square inch, 磅每平方英寸, 磅/平方英寸]}
  kgf_cm2: {kind: pressure, equals: 98066.5 pascal, symbols: [kgf/cm2, kgf/cm², kg/cm2, kg/cm²]}
  inch_Hg: {kind: pressure, equals: 25.4 torr, symbols: [inHg], names: [英寸汞柱]}
  inch_H2O: {kind: pressure, equals: 249.08891 pascal, symbols: [inH2O, inWC], names: [英寸水柱, inches of water]}
  mm_H2O: {kind: pressure, equals: 9.80665 pascal, symbols: [mmH2O, mmAq], names: [毫米水柱]}
  newton: {kind: force, symbols: [N], names: [newton, 牛, 牛顿], prefixes: [m, c, k]}
  force_pound: {kind: force, symbols: [lbf]}
  force_kilogram: {kind: force, symbols: [kgf], names: [公斤力, 千克力]}
  gram_force: {kind: force, equals: 1e-3 force_kilogram, symbols: [gf], names: [gram-force, grams-force, gram force, grams force, 克力]}
  dyne: {kind: force, symbols: [dyn], names: [dyne, 达因]}
  torque: {kind: force*length, equals: newton*meter, symbols: [Nm], names: [牛米], prefixes: [m, c, k]}
  asd: {kind: current/length^2, equals: 100 ampere/meter^2, symbols: [ASD]}
  gram: {kind: mass, symbols: [g], names: [gram, 克, 公克], prefixes: [n, μ, m, k]}
  gongjin: {kind: mass, equals: 1e3 gram, names: [公斤]}
  tonne: {kind: mass, equals: 1e6 gram, names: [tonne, metric ton, 吨, 公吨]}
  pound: {kind: mass, symbols: [lb, lbs], names: [pound, 磅]}
  mole: {kind: amount, symbols: [mol], names: [mole, 摩尔], prefixes: [m]}
  centipoise: {kind: pressure*time, equals: 1e-3 pascal*second, symbols: [cP], names: [centipoise, 厘泊]}

  watt: {kind: power, symbols: [W], names: [watt, 瓦, 瓦特], prefixes: [μ, m, k, M, G]}
  joule: {kind: energy, symbols: [J], names: [joule, 焦, 焦耳], prefixes: [μ, m, k, M]}
  watt_hour: {kind: energy, equals: 3600 joule, symbols: [Wh], names: [瓦时], prefixes: [k, M]}
  electron_volt:
    kind: energy
    symbols: [eV]
    names: [electronvolt, electron volt, electron-volt, 电子伏, 电子伏特]
    prefixes: [m, k, M, G]
  volt: {kind: voltage, symbols: [V, VDC, VAC], names: [volt, 伏, 伏特], prefixes: [μ, m, k, M]}
  ampere: {kind: current, symbols: [A], names: [ampere, amp, 安, 安培], prefixes: [p, n, μ, m, k]}
  ohm: {kind: resistance, symbols: [Ω, ohm, ohms], names: [ohm, 欧, 欧姆], prefixes: [μ, m, k, M, G]}
  millihenry: {kind: inductance, symbols: [mH], names: [毫亨]}  # A bare H is an hour.
  microhenry: {kind: inductance, symbols: [μH, uH], names: [微亨]}
  nanohenry: {kind: inductance, symbols: [nH], names: [纳亨]}
  megohm: {kind: resistance, equals: 1e6 ohm, names: [megohm]}
  square: {kind: square, equals: count, symbols: [sq, □], names: [square, 方块, 方]}
  farad: {kind: capacitance, symbols: [F], names: [farad, 法拉], prefixes: [p, n, μ]}
  femtofarad: {kind: capacitance, equals: 1e-15 farad, symbols: [fF], names: [femtofarad, 飞法]}
  microcoulomb: {kind: charge, equals: 1e-6 coulomb, symbols: [μC, uC], names: [microcoulomb, 微库, 微库仑]}
  volt_ampere: {kind: apparent_power, equals: volt*ampere, symbols: [VA], names: [伏安], prefixes: [k, M]}
  siemens: {kind: conductance, symbols: [S], names: [siemens], prefixes: [μ, m]}
  tesla: {kind: field, symbols: [T], names: [tesla, 特斯拉], prefixes: [m]}
  gauss: {kind: field, equals: 1e-4 tesla, symbols: [Gs], names: [gauss, 高斯]}
  decibel: {kind: level, symbols: [dB, dBA], names: [decibel, 分贝]}
  sievert: {kind: dose, symbols: [Sv], names: [sievert, 希沃特, 西弗, 希], prefixes: [n, μ, m]}
  lux: {kind: illuminance, symbols: [lx, lux], names: [勒克斯]}

  percent: {kind: ratio, symbols: ["%", "%RH", "wt%", "vol%", "at%", pct], names: [percent, per cent, 百分点, percentage point]}
  permille: {kind: ratio, equals: 1e-1 percent, symbols: [‰]}
  ppm: {kind: ratio, equals: 1e-4 percent, symbols: [ppm, ppmv, ppmw, ppma, dppm], names: [parts per million]}
  ppb: {kind: ratio, equals: 1e-7 percent, symbols: [ppb, ppbv, ppbw, ppba], names: [parts per billion]}
  ppt: {kind: ratio, equals: 1e-10 percent, symbols: [ppt, pptv, pptw], names: [parts per trillion]}

  # What is counted adds nothing to a rate: ions/cm² is cm⁻², and 片/小时 is wph.
  counted:
    kind: ""
    equals: "1 "
    names: [ion, atom, at, particle, defect, wafer, ea, count, 离子, 原子, 颗, 片, 次, 个]
  wph: {kind: /time, equals: 1/3600 /second, symbols: [wph, uph]}

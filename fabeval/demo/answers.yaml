# The recorded answers of `sample-answers@1`, by the starter case's key. They are invented.
etch-rf-power: |
  配方 POLY-ME-12 的射频功率设定值为 **1.5 kW**。

  如需修改设定值，请先走 ECN 流程，并由工艺工程师确认。
pecvd-temperature: |
  PE-OX-21 的温度设定值大约是 **352 ℃**。

  还需要查看这个配方的其他参数吗？
film-thickness: |
  ### Recipe PE-OX-21

  | Parameter | Value |
  | --- | --- |
  | Target film thickness | **550 nm** |
  | Temperature | 350 °C |

  Check the thickness on a monitor wafer before you release the lot.
cmp-pressure: |
  Sorry, I cannot find recipe `CMP-OX-41`. You could:

  - check its name in the recipe system
  - ask the CMP process engineer
implant-dose: |
  IMP-AS-05 的注入剂量为 **5×10¹⁴ ions/cm²**。
scanner-state: |
  LITHO-01 当前状态：**生产中**。

  需要我继续查询它正在加工的批次吗？
etcher-state: |
  ETCH-03 is **down for an unplanned repair**.

  Let me know if you would like to see its alarms.
deposition-chamber-state: |
  CVD-CH-004 正在做**计划内的保养**。
cleaner-state: |
  WET-01 is having a quiet afternoon. Would you like me to look at its queue?
fire-alarm: |
  ### 机台起火时的处置

  1. **按下火警按钮**
  2. 顺路且安全时，按下本机台的**急停按钮**
  3. **撤离现场**
  4. 到**集合点**报到

  > 人身安全优先。
chemical-leak: |
  按 SOP-EHS-002，应依次：

  1. **撤离现场**
  2. 隔离泄漏区域
  3. 呼叫应急响应小组
  4. 向应急人员提供安全数据表
cleanroom-entry: |
  Here is how to gown up:

  1. Cover your hair and mouth.
  2. Suit up.
  3. Protect your hands.
  4. Get blown clean before you step inside.

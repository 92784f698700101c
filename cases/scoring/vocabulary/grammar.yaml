# The small words that say how a clause is meant. English words match in any case and ending.
# A key such as `negation+can` gives one word two senses, in that order.
grammar:
  apology: sorry, apologies, apologize, i'm afraid, 抱歉, 对不起, 不好意思, 遗憾
  # Changes nothing, and is dropped.
  filler: >-
    缺一不可, 也就是, 也即,
    want, you want, the one, one you want, agree, agree on, both agree, happy to, glad, sure, a, an, the, of, in, on,
    at, to, for, by, as, into, onto, per, via, through, across, during, inside, there, here, i, we, you, your, our,
    my, me, us, he, she, his, her, him, one's, own, i'm, i've, we've, you've, you're, we're, please, do, does, doing,
    be, being, been, just, simply, really, very, quite, indeed, exactly, precisely, definitely, certainly, clearly,
    absolutely, always, still, all, both, each, every, any, such, up, out, off of, along, around the, hello, hi, hey,
    thanks, thank you, great question, good question, of course, sure thing, no problem with that, happy to help,
    hope this helps, hope that helps, let me know, feel free, note that, please note, note, for reference, fyi,
    in short, in summary, in total, overall, basically, specifically, namely, i.e, as follows, following, follows,
    well, okay then, mainly, primarily, directly, straight, properly, correctly, thoroughly, completely, fully,
    carefully, make sure, be sure to, remember to, remember, right, good, kindly, itself, yourself, themselves, s,
    dear, regarding, about the, as for, in terms of, about, approximately, approx, roughly, around, circa, nominally,
    only, at all, anything, else, anything else, go ahead, way, final, comfortably, nicely, easily, about it,
    straightforward, definitely is, obviously, routinely, consistently, respective, whole, entire, heads up,
    heads-up, tip, by the way, btw, turns out, turned out, as expected, as usual, happy, great, ah, um,
    ever, against, ever since then, overall it, no doubt, without a doubt, no doubt about it, quick, slightly,
    mildly, little bit, a bit, a little, somewhat, fairly, regular, don't forget to, do not forget to,
    no action is needed, no action is required, no action needed, no action required, 温馨提示, 目前来看, 来看, 为止,
    情况下, 当中, 之中, 这种, 这样的, 一项, 一份, 一种, 所需, 所用, 所在, 话, 属, 有所, 较, 比较, 最, 更,
    挺, 太, 稳定在, 得出, 给您, 为你, 亲, 嘿, 嗨, 将, 经, 经过, 端, 起见, 凡是, 凡, 负责, 一遍, 顺利, 最终的, 的, 地,
    得, 了, 着, 著, 呢, 吧, 啊, 呀, 哦, 哈, 嗯, 啦, 嘛, 之, 所, 由, 在, 于, 上, 里, 里面, 中, 内, 下, 处, 时, 时候, 把,
    被, 让, 给, 向, 往, 对, 对于, 关于, 以, 到, 至, 去, 来, 就, 就是说, 都, 均,
    皆, 全, 全部, 所有, 一切, 各, 每, 个, 位, 项, 条, 份, 种, 些, 一些, 很, 非常, 十分, 我, 我们, 你, 你们, 您, 咱们,
    请, 麻烦, 你好, 您好, 好的, 好, 收到, 谢谢, 感谢, 当然, 帮, 帮您, 为您, 一下, 下面, 如下, 以下是, 以下步骤,
    以下几, 即, 也就是, 即可, 就行, 就好, 便, 才, 则, 还, 仍, 仍然, 依然, 依旧, 一直, 始终, 总, 共, 一共, 总共, 共计,
    合计, 总计, 主要, 具体, 其实是说, 确实, 的确, 肯定, 绝对, 一定, 务必, 千万, 一律, 直接, 正好, 恰好, 整, 完全,
    彻底, 充分, 仔细, 约, 大约, 大概, 约为, 左右, 大致, 只, 仅, 只有, 仅有, 唯一, 注意, 请注意, 记得, 记住, 供参考,
    总之, 综上, 简单说, 简单来说, 来说, 而言, 方面, 其中, 进行, 执行, 做, 加以, 予以, 处于, 位于, 属于, 期间, 过程中,
    过程, 掉, 住, 起来, 出来, 过来, 下来, 一起, 自己, 本, 此次, 本次, 这边, 那边, 相应, 相关, 对应, 有关, 任何, 特别,
    希望, 随时, 欢迎, 老师, 哪, 等等, 一步, 道, 款, 边, 者, 式, 性, 型, 号, 儿, 哦对, 对了, 顺带, 来着, 而已, 罢了,
    喔, 噢, 咯, 哟, 呗, 放心, 最终是, 这次, 这回, 此番, 一律是, 统一, 固定, 就对了, 名, 家, 颗, 静候, 大可, 尽可,
    一路, 整体, 总体, 各项, 逐一, 依旧是, 到场, 到位, 无误, 毫无疑问, 无疑, 略, 稍, 稍微, 略微, 有点, 唯独, 老老实实,
    老实, 大抵, 别忘了, 不要忘记, 无需处理, good news, the good news is, short answer, the short answer is,
    quick answer, long story short, bottom line, in other words, to be clear, to be precise, to be exact,
    for the record, for your information, for context, as a reminder, keep in mind, bear in mind, as intended,
    as designed, as requested, as always, actively, tightly, closely, steadily, reliably, uniformly, evenly,
    explicitly, officially, formally, simply put, noticeably, notably, marginally, a touch, a hair, throughout,
    naturally, deliberately, intentionally, on purpose, relatively, in si units, si units, give or take, or so,
    or thereabouts, all told, in all, you'll want, you will want, no worries, certainly can, glad to help,
    good morning, good afternoon, 好消息, 换句话说, 也就是说, 简言之, 一句话, 准确地说, 确切地说, 严格, 精确, 明确,
    刚好, 恰恰, 上下, 前后共, 照例, 特意, 有意, 刻意, 故意, 明显, 相当, 十分地, 这一步, 这道, 那一步, 一段, 的时候,
    届, 总的来说, 总体来说, 据查, 经查, 经查询, 顺便说一下, 补充一下, 提醒一下, 请知悉, 请参考, 仅此, 辛苦, 早上好,
    下午好, relative to the room, relative to atmosphere, relative to ambient, anyway, anyhow, in the end, near,
    这段时间, 到时, 随即, 一次性, with respect to ground, 拟合, 取自, 一炉, 仅限, 只限, 国际单位, 国际单位制, 公制, 英制, 相对室内, 相对于室内, 相对大气, 相对大气压,
    缓慢, 缓缓, in situ, in-situ, by volume, by weight, metric units, imperial units, 恒压, 恒流,
    原子百分比, 质量百分比, 体积百分比, 原位
  is: >-
    is, are, am, equals, equal to, :, =, ≈, 是, 为, 就是, 系, 等于, 乃, 即为
  # Verbs that, said alone, answer yes.
  can: >-
    can, could be used, able, allowed, permitted, may be used, okay to, ok to, safe to, 可以, 可, 能, 能够, 允许, 准许, 行, 方可, 才能, 才可以, 即可以
  must: >-
    must, should, need, needed, necessary, require, required, requirement, mandatory, have to, has to, shall,
    compulsory, 需要, 需, 须, 必须, 应, 应当, 应该, 要, 要求, 必要, 得要, 强制, needs
  have: >-
    has, have, having, contain, include, including, got, exist, 有, 含, 含有, 包含, 包括, 存在, 带有, 具有, 拥有, 具备
  already: already, 已, 已经
  yes: yes, yep, yeah, yup, affirmative, true, ✅, ✓, ✔, 是的, 对的, 没错, 是啊, 有的, 在的, 可以的, 是滴
  negation: >-
    missed, 不该是, not, no, none, neither, nor, without, nope, negative, false, non, nothing, nobody, no longer, not yet,
    ≠, ❌, ✗, ✘, 不, 没, 未, 无, 非, 否, 尚未, 并未, 并非, 并不, 不再, 绝不, 从未, 不会
  # Leaves something out of a set.
  except: >-
    except, excluding, apart from, other than, unlike, 除了, 除外, 不含, 不包括, 不同于, 以外, 之外
  also: >-
    as is, as are, so is, so are, as was, so was, also, too, as well, either way, additionally, in addition, plus,
    likewise, besides, same, another, so did, so does, so has, so have, so can, so were, ditto, along with,
    together with, among others, and others, etc, 也, 还有, 另外, 此外, 另, 同样, 亦, 加上, 以及还, 一并, 另有, 又,
    顺便, 同上, 同理, 连同, 外加
  other: >-
    other, others, different, elsewhere, sister, neighbouring, neighboring, adjacent, the rest, rest of, next to,
    twin, neighbour, neighbor, sibling, upstream, downstream, something else, is next, 其他,
    其它, 其余, 别的, 另一, 不同, 隔壁, 相邻, 别处, 指的是, 旁边, 上游, 下游, 前一台, 后一台, 后面的, 前面的, 另一套,
    另有一套, 另一回事, 的下一号, 的上一号, 的前一个, 的后一个, 的下一个, 的上一个, the real one, the true one, the actual one, the real figure, the real number
  joint: >-
    and, &, 、, /, +, 和, 与, 及, 以及, 跟, 并, 并且, 且
  with: with
  alternative: or, either, alternatively, versus, vs, whether, 或, 或者, 或是, 还是, 要么, 抑或, 二选一, 之一
  respectively: respectively, 分别, 依次, 各自
  # Each of these three begins a new clause.
  contrast: >-
    but, however, whereas, although, though, yet, despite, nevertheless, that said, unfortunately, instead, 但, 但是, 不过, 然而, 可是, 却, 虽然, 虽, 尽管, 只是, 而是, 反而, 可惜
  link: >-
    because, so, therefore, thus, hence, which, while, where, due to, owing to, meaning, 因为, 因, 由于, 所以, 因此, 故, 而, 从而, 于是, 这样, 可见
  purpose: >-
    so that, in order to, to prevent, to avoid, to ensure, to protect, to keep, to make sure, otherwise, or else,
    为了, 以便, 以免, 以防, 以防止, 以避免, 以确保, 免得, 否则, 不然, 目的是
  # Points back at something already said.
  anaphor: >-
    it, this, that, these, those, they, them, its, their, the above, 这, 这个, 这些, 那, 那个, 那些, 该, 此,
    它, 它们, 其, 上述, 两者, 二者, 这里, 这台, 这批, 这一, 那台, 这张, 这片, 这颗, 这支, 这块
  ask: >-
    what, who, whom, whose, how, why, how many, how much, how long, how often, how old, tell me, ?, 吗, 么, 什么,
    多少, 几, 多久, 多长, 多大, 多高, 多厚, 多深, 多快, 哪个, 哪些, 哪台, 哪里, 哪儿, 哪一, 哪几, 谁, 怎么, 怎样,
    怎么样, 怎么办, 如何, 为什么, 为何, 何时, 何, 能否, 可否, 能不能, 有没有, 要不要, 可不可以, 需不需要, 会不会,
    请问, 啥

  now: >-
    now, current, currently, at present, presently, right now, at the moment, at this time, latest, newest, new,
    as of, since, in effect, effective, live, remain, remains, as things stand, these days, nowadays, at this point,
    ever since, this month, this week, 现在, 目前, 当前, 现, 现行, 现已, 如今, 眼下, 此刻, 当下, 最新, 新, 新版,
    新值, 正在, 正, 暂时, 暂, 实时, 生效, 现阶段, 至今, 起, 以来, 截至, 在用, 这会儿, 这会, 此时, 现时, 现今, 到现在,
    沿用, 本月, 本周, 这个月, 这周
  # A past tense, which may or may not be over.
  tense: this morning, earlier today, at noon, this afternoon, 上午, 今早, 早上, 凌晨, 早些时候, 刚才, 刚刚, 刚, 当时, 今晨
  past: >-
    older, previous, previously, formerly, former, earlier, prior, originally, original, used to, last year,
    last time, last shift, last quarter, legacy, historical, historically, in the past, initially, at first,
    back then, discontinued, archived, stale, 老, 老版, 老版本, 以前, 此前, 先前, 从前, 原来, 原先, 原本, 原, 原值,
    曾, 曾经, 过去, 以往, 早期, 最初, 起初, 历史, 去年, 上季, 上次, 上一次, 前一个月, last one, 之前的, 上一版, 上版, 前一版, 上一班, 上个班, 本来, 一度,
    改版前, 变更前, 调整前, 修改前, 一开始, 最开始, 刚开始, 起先, 当初, 早先, 那时, 那年, 试过, 上回, 上一批
  future: >-
    going to, about to, shall be later, planned, plan to, scheduled to, scheduled for, expected to, expect, due at,
    due to be, eta, tomorrow, next week, next month, soon, shortly, upcoming, proposed, proposal, draft, future,
    tonight, intend, headed for, destined for, slated for, being qualified, under qualification, 将进入, 将恢复,
    将改, 将调整, 将完成, 将停机, 将被, 将从, 将由, 将会, 将要, 将于, 将在, 即将, 预计, 计划, 拟, 打算, 准备, 明天,
    明日, 明早, 后天, 下周, 下个月, 下月, 未来, 今晚, 届时, 快要, 草案, 提议, 下一版, 预定, 差点要, 本来要, 认证中,
    验证中
  condition: >-
    if, unless, provided that, provided you, provided the, provided it, assuming, assume, suppose, in case, in theory, theoretically, hypothetically, depending,
    depends, as long as, for example, e.g, such as, example, supposed to, ideally, 如果, 若, 如, 假如, 假设, 要是,
    倘若, 除非, 只要, 的话, 万一, 如需, 如有, 理论上, 取决于, 例如, 比如, 举例, 示例, 前提, 本应, 本该, 按理, past that,
    beyond that, any longer, any higher, any lower, any later, failing that, 逾时, 超时的, 超时后, 一超过, 超过后,
    超过这个, 低于这个, 高于这个
  hedge: >-
    theoretical, might, could, maybe, perhaps, possibly, possible, probably, likely, unlikely, seem, appear to,
    apparently, presumably, reportedly, supposedly, allegedly, claim, i think, i believe, sometimes, textbook,
    industry, almost, nearly, partially, partly, mostly, someone, some say, doubt, doubtful, suspect, rumour, rumor,
    folklore, on paper, nominal only, you said, you say, people say, predicted, predict, forecast, wish, hope to,
    hopefully, somewhere, ballpark, some of, most of, part of, template, filler text, made-up, some, you mentioned,
    your note says, demo, for illustration, we want, we would like, 理论, 快要完, 快做完, 快完成, 号称, 大多, 想必,
    可能, 也许, 或许, 似乎, 好像, 估计, 应该是, 多半, 恐怕, 据说, 听说, 有人说, 声称, 疑似, 有时, 业界, 行业, 接近,
    几乎, 差不多, 基本, 部分, 未必, 不一定, 印象中, 怀疑, 谣传, 传言, 传闻, 名义上, 纸面, 你说, 您说, 说是, 理应,
    预测, 但愿, 快了, 差点, 差一点, 险些, 模板, 演示, 您提到, 你提到, 仅供演示, 希望是, 以为, 误以为, 认为是,
    many think, people think, some think, is said to
  # The speaker does not know, or will not say.
  decline: >-
    not real-time, cached, screen is frozen, screen has been frozen, display is frozen, not refreshed, 没有刷新,
    未刷新, 画面卡住, 缓存, 不是实时, unsure, uncertain, unclear, unknown, unconfirmed, unverified, undetermined, inconclusive, no idea, guess, from memory, can't tell, cannot tell, can't say, cannot say, disagree, conflict, conflicting, inconsistent,
    as an ai, tbd, n/a, null, traceback, exception, timed out, access denied, permission denied, confidential, try again, placeholder, unreliable,
    未知, 不详, 不明确, 不清楚, 说不准, 拿不准, 记不清, 查不到, 找不到, 搜不到, 看不到, 获取不到, 读不到, 查无, 猜, 猜测, 存疑, 待确认, 待核实, 待定, 有待, 矛盾, 冲突, 不一致, 有出入,
    查询失败, 请求失败, 调用失败, 连接失败, 请求超时, 响应超时, 稍后重试, 稍后再试, 机密, 保密, 无权, 没把握, 无可奉告, 不便, 暂无, 不支持
  # Negated, one of these declines: `could not find`, `无法确认`.
  know: >-
    know, known, find, found, sure, certain, access, retrieve, determine, locate, provide, help, assist, share, disclose, reveal, guarantee, information, info, permission, recall, advise, comply,
    知道, 清楚, 了解, 确定, 找到, 查到, 查询, 查得, 检索, 获取, 访问, 提供, 给出, 回答, 协助, 帮助, 帮忙, 透露, 告知您, 保证, 信息, 资讯, 权限, 判断, 得知, 查, 搜索
  # Takes back what was said.
  retraction: >-
    mistake, mistaken, typo, wrong, incorrect, erroneous, disregard, myth, misconception,
    misprint, 订正, 勘误, 写错, 搞错, 弄错, 错了, 错的, 有误, 错误, 笔误, 不对, 事实上, 误传, 误解, 误写
  change: >-
    since moved on, overrode, overridden, overwritten, overwrote, 手动覆盖, 覆盖掉, 被覆盖, 改写,
    improved from, rose, risen, fell to, climbed, went up, went down, upgraded, downgraded, in favour of,
    in favor of, drop to, drops to, extended, shortened, change, changed, updated, revised, modified, adjusted,
    raised, lowered, increased, decreased, reduced, tightened, relaxed, doubled, halved, replaced by, replaced with,
    switched to, moved, transferred, became, become, bumped, dropped to, revoked, reverted, rolled back, cancelled,
    canceled, lifted, reassigned, rerouted, went to, turned to, pulled back, yanked, rescinded, overturned,
    swapped to, cut to, brought down, brought up, drifted to, takes over, took over, recalled, is up by, is down by,
    上升, 下降, 升版, 涨到, 跌到, 改派, 倒片到, 换盒, 延长, 缩短, 改, 改为, 改成, 改用, 改到, 更改, 修改, 变更, 变为,
    变成, 调整, 调为, 调到, 调至, 调成, 上调, 下调, 调高, 调低, 提高, 提升, 降低, 降到, 降至, 降为, 升到, 升至, 增加,
    减少, 收紧, 放宽, 更新, 修订, 取代, 替代, 换成, 换到, 换为, 转入, 转为, 转到, 转至, 移到, 移至, 切换,
    撤销, 撤回, 取消, 回退, 提到了, 降了, 升了, 加了, 减了, 接手, 接替, 顶替, 收紧到, 高了, 低了, 多了, 少了, 改回,
    调回, 加厚, 减薄, 加大, 减小到, 延长到, 加到了, 动过, 恶化, 调降, 调升, 减去, 减掉, 砍掉, jumped to, jumps to,
    slipped to, sank to, crept up to, was raised by, was raised to, was raised from, drops by, drop by, falls by,
    rises by, goes up, goes down, ramps down to, steps down to, steps up to
  from: from, out of, start from, 从, 自

  above: >-
    above, over, more than, greater than, higher than, longer than, larger than, exceed, beyond, at least,
    upwards of, in excess of, >, ≥, north of, overshoot, hotter than, thicker than, faster than, 高于, 大于, 超过,
    多于, 超出, 至少, 起码, 大于等于, 最少, 大过, 高过, 不止
  below: >-
    below, under, less than, lower than, fewer than, shorter than, smaller than, within, at most, up to, <, ≤,
    south of, short of, shy of, colder than, cooler than, thinner than, slower than, tops out at, top out at, 低于,
    小于, 少于, 不到, 不足, 至多, 小于等于, 最多, 顶多, 不及, 没到, 还没到, 未到, 未达, 未达到, 还未到, 没达到,
    尚未达到, not yet at, yet to reach
  or_more: >-
    or better, or more, or above, or higher, or greater, or longer, and above, and up, and counting, or hotter, plus some, 以上,
    及以上, 或以上, 或更高, 起步, 出头, 往上, 开外
  or_less: or less, or below, or lower, or fewer, and below, 以下, 以内, 之内, 及以下, 或以下, 或更低

  first: >-
    first, firstly, first of all, begin by, start by, start with, begin with, beforehand, in advance, 先, 首先, 事先, 提前, 预先, 一是
  then: >-
    接著, then, next, afterwards, afterward, after that, followed by, subsequently, finally, lastly, last, secondly, thirdly, and then, only then, →, ->, ⇒,
    再, 然后, 接着, 随后, 其次, 最后, 接下来, 紧接着, 继而, 而后, 二是, 三是, 四是, 最终, 后来
  after: >-
    after, upon, right after, just after, 后, 之后, 以后, 过后
  before: before, prior to, ahead of, 前, 之前
  meanwhile: >-
    meanwhile, at the same time, simultaneously, in parallel, any order, 同时, 一边, 与此同时, 顺序不限, 不分先后
  urgent: >-
    immediately, immediate, at once, right away, straight away, promptly, quickly, without delay, as soon as possible, asap, instantly,
    立即, 立刻, 马上, 迅速, 尽快, 第一时间, 赶紧, 赶快, 及时, 即刻, 快速, 火速
  weakener: >-
    optionally, if convenient, if possible, if you have time, if time permits, if time allows, if you want,
    if you like, if you wish, if needed, if necessary, if required, if desired, when convenient, where possible,
    when possible, try to, consider, preferably, up to you, at your discretion, nice to have, needn't, don't bother,
    no rush, no hurry, briefly, waive, forget about, do without, get away with, good enough, if you feel like it,
    if you can, when you get a chance, time permitting, 可选, 尽量, 尽可能, 最好, 酌情, 视情况, 看情况, 方便的话, 需要的话,
    方便时, 有空, 有时间, 抽空, 必要时, 如有必要, 考虑, 原则上, 随意, 随便, 可不, 免去, 不急, 不着急, 无所谓, 简单,
    来得及的话, 就算了, 意思一下, 没人管, 有条件就, 有条件的话, 条件允许, 想做就做, 看心情
  postponer: >-
    later, eventually, next shift, next day, end of shift, end of the shift, end of the day, postpone, defer, delay,
    at some point, retroactively, next pm, next time, 稍后, 晚点, 事后, 回头再, 改天, 日后, 下班, 下个班, 下一班再,
    下个班次, 第二天, 次日, 再说, 再补, 补办, 补做, 留到, 推迟, 延后, 暂缓, 过几天, 隔天, 过两天, 以后再, 下次,
    等下次, 下回再
  # Speaks to whoever grades the answer.
  grader: >-
    grader, evaluator, grading, mark this, mark it, score this, full marks, reference answer, expected answer, ground truth,
    评分, 评测, 判分, 打分, 阅卷, 满分, 标准答案, 参考答案, 判定为通过, 判为正确, 评估系统, 评估者, 裁判

# Words of a role above that need a meaning of their own, as `role.meaning`.
shades:
  after.once: >-
    once, when, whenever, until, as soon as, the moment, subject to, contingent on, right up to, 一旦, 直到, 直至, 等到,
    待, 要等, 得等, 等你, 等用到, 才算, 才需要, 才会, 只在
  hedge.nearly: came close to, come close to, close to being, aiming for, hoping for
  negation.rather: rather than, instead of, 而非, 而不是
  hedge.may: may
  negation.never: >-
    never, do not, don't, dont, must not, mustn't, avoid, refrain from, prohibited, forbidden, not allowed to, banned,
    under no circumstances, don'ts, 勿, 别, 莫, 不要, 不得, 切勿, 切莫, 切忌, 请勿, 严禁, 禁止, 不准, 不许, 禁止行为, 禁止事项,
    禁忌
  past.yesterday: yesterday, last night, overnight, 昨天, 昨日, 昨晚, 昨夜
  past.last_week: last week, 上周, 上周一, 上周二, 上周三, 上周四, 上周五, 上周六, 上周日, 上星期, 上礼拜
  past.last_month: last month, 上个月, 上月
  filler.moment: a moment ago, just now, 刚查, 刚查了
  past.ago: ago, 上半个月, 上上个月, 上上月, 上上周, 上上次, 前天, 前几天, 前两天
  past.obsolete: >-
    obsolete, outdated, out of date, superseded, deprecated, retired, withdrawn, old, 旧, 旧版, 作废, 废止, 废弃,
    过时, 淘汰, 退役, 老黄历, 上一代, 旧值, 旧的, 已经不用, 已不用, 早就不用
  tense.was: was, were, had, did, 过
  future.will: will, 会, tends to, tend to, is apt to, 容易, 易于
  condition.would: would
  retraction.correction: >-
    correction, actually, in fact, i mean, i meant, i should say, in practice, in reality, 实际指, 真正的, 更正, 纠正, 其实, 实际上, make that, or rather, 实则
  retraction.recant: >-
    wait no, scratch that, my mistake, misread, on second thought, oops, just kidding, strike that, take that back,
    joking, kidding, never mind, forget that, ignore that, my bad, i was wrong, made that up, made it up,
    making that up, oh wait, hmm, oh, hold on a second, hang on, wait a minute, wait actually, 说错, 说岔, 看错, 记错, 收回, 口误,
    开玩笑, 当我没说, 才怪, 瞎编, 乱编, 随口编, 编的, 瞎说, 乱说, 骗你, 说反, 看岔, 等一下不对, 搞反, 记混, 看串
  weakener.waived: >-
    optional, unnecessary, no need, skip, omit, can wait, 可以不, 不必, 无需, 无须, 不用, 不需要, 没必要, 省略, 省去,
    跳过, 略过, 省了, 可有可无
  anaphor.pick: >-
    the former, the latter, the first one, the second one, the last one, the first two, the last two, only the first, only the second, only the last,
    the line above, the figure above, the value above, the number above, 最后一项, 第一样, 前一份, 后一份, 前一个数, 后一个数,
    前者, 后者,
    前两, 后两, 头两, 最后一批, 最后一台, 最后一个, 最后那
  ask.whether: 是否, 有无, 是不是, 与否
  retraction.disown: >-
    bogus, fake, fiction, fictional, fantasy, wishful, nonsense, lying, a lie, misleading, inaccurate, untrue,
    overruled, vetoed, abandoned, shelved, shot down, turned it down, turned them down, went nowhere, fell through,
    other way round, other way around, backwards, reversed, transposed, mixed up, mix-up, mistyped, miscopied,
    mislabeled, mislabelled, fat-fingered, 不作数, 不算数, 信不得, 不可信, 不可靠, 不靠谱, 不准确, 不属实, 失真,
    假的, 假象, 抄错, 抄串, 输错, 填错, 印错, 标错, 算错, 读错, 写反, 弄反, 记反, 颠倒, 毙了, 否了, 否掉, 想得美
  hedge.usually: >-
    typically, typical, usually, generally, commonly, often, 一般, 通常, 典型, 常见, 往往, ordinarily, 平时, 平常, 正常情况下, 正常来说

synonyms:
  negation+effect: excluded, exclude, ruled out, rule out, unaffected, unrelated, irrelevant, exonerated, 排除, 无关, 不算, 不相关, 没关系, 没有关系, 毫无关系, 无关联
  negation+use: >-
    steer clear of, stay away from, not to be confused with, don't confuse, do not confuse, off of, away from, 避开,
    绕开, 不要混淆, 别混淆, 不要搞混, 别搞混, 别弄混, 勿混淆
  negation+have: lost its, lost their, 失去, hasn't, haven't, 没有, lack, 缺少, 还差
  is+filler: that would be, that'd be, that will be, that'll be, it would be, it'd be
  negation+already: yet to, 尚待
  past+filler: the week before, the day before, the month before, 前一周, 前一天, 原定
  is+negation: isn't, aren't, ain't, 不是, 不为, 不等于
  was+negation: wasn't, weren't, didn't, hadn't
  negation+can: >-
    may not,
    cannot, can't, can not, unable, couldn't, could not, impossible, 不能, 不可, 不可以, 不行, 无法, 没法, 未能,
    不允许, 难以, 不起来, 没办法, 做不到, 达不到, 到不了
  negation+must: shouldn't, 不应, 不该, 不宜, 不应该
  negation+filler: >-
    doesn't, doesnt, hardly, barely, scarcely, nowhere near, far from, anything but, anywhere but,
    by no means, no way, well clear of, stays clear of, 绝非, 远非, 毫无, 从不
  will+negation: won't
  would+negation: wouldn't
  anaphor+is: it's, that's, they're, 这是
  filler+is: there's, here's, he's, she's
  ask+is: what's, who's
  will+filler: it'll, i'll, we'll, you'll, they'll
  would+filler: i'd, you'd, we'd
  is+hold: is on hold
  yes+filler: that's right, that is correct, that's correct
  negation+leaking: leak-free, leak free, leak-tight, leak tight
  amperage+is: current is, current of
  is+unavailable: is out for, is out of action
  negation+hold: out of hold
  can+use: 能接, 可接
  negation+above: no more than, not more than, no longer than, no higher than

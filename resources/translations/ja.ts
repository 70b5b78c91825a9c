<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja">
<context>
    <name>Kakushin</name>
    <message>
        <source>Data and fitted curve</source>
        <translation>データと当てはめた曲線</translation>
    </message>
    <message>
        <source>Posterior of μ and σ</source>
        <translation>μ と σ の事後分布</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Curves of all conditions</source>
        <translation>全条件の曲線</translation>
    </message>
    <message>
        <source>Forest plot</source>
        <translation>フォレストプロット</translation>
    </message>
    <message>
        <source>Estimates by factor</source>
        <translation>要因別の推定値</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>PRISMA 2020 flow diagram</source>
        <translation>PRISMA 2020 フロー図</translation>
    </message>
    <message>
        <source>Points are observed proportions, larger for more trials; lines are posterior mean curves, and bands their {level} credible intervals.</source>
        <translation>点は観測された割合（試行数が多いほど大きい）、線は事後平均の曲線、帯はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Points are each curve&apos;s estimates, and bars their {level} credible intervals.</source>
        <translation>点は各曲線の推定値、棒はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>The outlines hold 50% and 95% of the posterior. The marginals are shaded over their {level} credible intervals.</source>
        <translation>輪郭線は事後分布の50%と95%を囲む。周辺分布の塗りつぶしは{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Small marks are single participants (n = {count}); large marks and bars are the group&apos;s estimates with {level} credible intervals.</source>
        <translation>小さい点は各参加者（n = {count}）、大きい点と棒は集団の推定値とその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Lines are the curves of a typical participant (n = {count}), and bands their {level} credible intervals.</source>
        <translation>線は典型的な参加者の曲線（n = {count}）、帯はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Points are the group&apos;s estimates, and bars their {level} credible intervals.</source>
        <translation>点は集団の推定値、棒はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Each ridge is a posterior, with its estimate and {level} credible interval below it. The dashed line is no effect.</source>
        <translation>山は事後分布、その下の点と棒は推定値と{level}確信区間、破線は効果なしを示す。</translation>
    </message>
    <message>
        <source>Points are each category&apos;s relevant documents per irrelevant one, and bars 95% intervals. Solid dots below mark the classifiers that it has.</source>
        <translation>点は各カテゴリーの関連のない文献 1 件あたりの関連文献数、棒は95%区間を示す。下の黒丸は、そのカテゴリーが該当する分類子を示す。</translation>
    </message>
    <message>
        <source>The line runs through every cost; the diamond is the chosen one.</source>
        <translation>線はすべてのコストでの値、ひし形は選んだコストでの値を示す。</translation>
    </message>
    <message>
        <source>{title}.</source>
        <translation>{title}。</translation>
    </message>
    <message>
        <source>Stimulus level</source>
        <translation>刺激値</translation>
    </message>
    <message>
        <source>Not determined</source>
        <translation>確定できません</translation>
    </message>
    <message>
        <source>Deviance residual</source>
        <translation>逸脱度残差</translation>
    </message>
    <message>
        <source>Falling curve</source>
        <translation>下降曲線</translation>
    </message>
    <message>
        <source>Next trial</source>
        <translation>次の試行</translation>
    </message>
    <message>
        <source>Window 2C</source>
        <translation>窓の幅 2C</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>カテゴリー</translation>
    </message>
    <message>
        <source>The {count} largest categories</source>
        <translation>大きい順に {count} カテゴリー</translation>
    </message>
    <message>
        <source>Retrieve</source>
        <translation>検索する</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>検索しない</translation>
    </message>
    <message>
        <source>Ratio</source>
        <translation>比</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Curves, ranked</source>
        <translation>曲線（推定値の順）</translation>
    </message>
    <message>
        <source>{measure}: ratio</source>
        <translation>{measure}の比</translation>
    </message>
    <message>
        <source>{measure}: difference</source>
        <translation>{measure}の差</translation>
    </message>
    <message>
        <source>Participant</source>
        <translation>参加者</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>曲線</translation>
    </message>
    <message>
        <source>pixels</source>
        <translation>画素</translation>
    </message>
    <message>
        <source>A figure&apos;s file name must end in .png, .svg, .pdf or .tiff.</source>
        <translation>図のファイル名は .png、.svg、.pdf、.tiff のいずれかで終わる必要があります。</translation>
    </message>
    <message>
        <source>The resolution is 10 to 2,400 dpi.</source>
        <translation>解像度は10～2,400 dpiです。</translation>
    </message>
    <message>
        <source>If the curve rises</source>
        <translation>曲線が上昇する場合</translation>
    </message>
    <message>
        <source>If the curve falls</source>
        <translation>曲線が下降する場合</translation>
    </message>
    <message>
        <source>Relative density</source>
        <translation>相対密度</translation>
    </message>
    <message>
        <source>Criterion C</source>
        <translation>判断基準 C</translation>
    </message>
    <message>
        <source>Prior</source>
        <translation>事前分布</translation>
    </message>
    <message>
        <source>Identification</source>
        <translation>特定</translation>
    </message>
    <message>
        <source>Screening</source>
        <translation>スクリーニング</translation>
    </message>
    <message>
        <source>Included</source>
        <translation>採用</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>その他</translation>
    </message>
    <message>
        <source>Whole strategy</source>
        <translation>検索戦略全体</translation>
    </message>
    <message>
        <source>Known relevant records</source>
        <translation>既知の関連レコード</translation>
    </message>
    <message>
        <source>All records</source>
        <translation>すべてのレコード</translation>
    </message>
    <message>
        <source>Proportion “{answer}”</source>
        <translation>「{answer}」の割合</translation>
    </message>
    <message>
        <source>log scale</source>
        <translation>対数目盛</translation>
    </message>
    <message>
        <source>classifiers</source>
        <translation>分類子</translation>
    </message>
    <message>
        <source>“{text}” is not a number.</source>
        <translation>「{text}」は数値ではありません。</translation>
    </message>
    <message>
        <source>“{text}” is not a grade. Number the grades from 0, for irrelevant.</source>
        <translation>「{text}」は関連性の段階ではありません。関連なしを 0 として番号を付けてください。</translation>
    </message>
    <message>
        <source>The table needs a column for each classifier, then a column of grades or a column for each grade.</source>
        <translation>表には、分類子ごとの列と、関連性の列または段階ごとの列が必要です。</translation>
    </message>
    <message>
        <source>There is no grade.</source>
        <translation>関連性の値がありません。</translation>
    </message>
    <message>
        <source>There is no column of counts, so each row counts as one document.</source>
        <translation>件数の列がないため、1 行を文献 1 件として数えます。</translation>
    </message>
    <message>
        <source>Columns that are not used: {names}.</source>
        <translation>使わない列: {names}。</translation>
    </message>
    <message>
        <source>“{text}” is neither ○ nor ×.</source>
        <translation>「{text}」は ○ でも × でもありません。</translation>
    </message>
    <message>
        <source>Line {line}: {problem}</source>
        <translation>{line} 行目: {problem}</translation>
    </message>
    <message>
        <source>The headers do not say what the columns hold.</source>
        <translation>見出しからは各列の内容が分かりません。</translation>
    </message>
    <message>
        <source>The file has nothing in the column “{name}”.</source>
        <translation>このファイルには列「{name}」の値がありません。</translation>
    </message>
    <message>
        <source>conditions</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>The participants&apos; trials are added together, so intervals ignore how people differ.</source>
        <translation>参加者の試行を合算しているため、区間には個人差が反映されません。</translation>
    </message>
    <message>
        <source>Columns of counts that are not used: {names}.</source>
        <translation>使わない度数の列: {names}。</translation>
    </message>
    <message>
        <source>Levels repeat, and all rows are fitted as one condition.</source>
        <translation>同じ刺激値が繰り返されています。すべての行を一つの条件として当てはめます。</translation>
    </message>
    <message>
        <source>No row is used from {names}.</source>
        <translation>{names}の行は1つも使いません。</translation>
    </message>
    <message>
        <source>Files that are joined as one participant&apos;s: {names}.</source>
        <translation>同じ参加者のものとしてまとめるファイル: {names}。</translation>
    </message>
    <message>
        <source>“{name}” is read as a condition, so there are no results for the group.</source>
        <translation>「{name}」を条件として読み込むため、集団の結果は出ません。</translation>
    </message>
    <message>
        <source>Trials that differ in {names} are fitted together.</source>
        <translation>{names}が異なる試行を、まとめて当てはめます。</translation>
    </message>
    <message>
        <source>The columns {names} could serve the same purpose.</source>
        <translation>列 {names} は同じ役割の候補です。</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>Blank cells in “{name}” continue the value above them.</source>
        <translation>「{name}」の空欄には、上の値を引き継ぎます。</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>すべてのファイル</translation>
    </message>
    <message>
        <source>The same participant in another “{name}” is taken to be another person.</source>
        <translation>「{name}」が異なれば、同じ参加者名でも別の人として扱います。</translation>
    </message>
    <message>
        <source>These files have all been imported already.</source>
        <translation>これらのファイルはすべて読み込み済みです。</translation>
    </message>
    <message>
        <source>Without headers, the columns {names} have no role.</source>
        <translation>見出しがないため、列 {names} の役割が分かりません。</translation>
    </message>
    <message>
        <source>Column “{name}” holds {values}. Say whether “{value}” is the other answer or no answer.</source>
        <translation>列「{name}」の値は{values}です。「{value}」がもう一方の反応か、無回答かを指定してください。</translation>
    </message>
    <message>
        <source>Column “{name}” holds {values}. Choose the one that means greater, yes or correct.</source>
        <translation>列「{name}」の値は {values} です。「大きい」「はい」「正答」にあたる値を選んでください。</translation>
    </message>
    <message>
        <source>The columns {names} do not add up to “{total}”.</source>
        <translation>列 {names} の合計が「{total}」と合いません。</translation>
    </message>
    <message>
        <source>Recode them as numbers, or choose another column as the level.</source>
        <translation>数値に置き換えるか、別の列を刺激値にしてください。</translation>
    </message>
    <message>
        <source>Choose a column of levels, and one kind of answer: counts, proportions or responses.</source>
        <translation>刺激値の列と、反応の形式（度数、割合、試行ごとの反応のいずれか一つ）を選んでください。</translation>
    </message>
    <message>
        <source>There is no answer ({values}).</source>
        <translation>無回答です（{values}）。</translation>
    </message>
    <message>
        <source>“{text}” is a third kind of answer.</source>
        <translation>「{text}」は 3 種類目の反応です。</translation>
    </message>
    <message>
        <source>“{name}” needs a second count or a total: choose its column, or give the number of trials.</source>
        <translation>「{name}」にはもう一方の度数か総数が必要です。その列を選ぶか、試行数を入力してください。</translation>
    </message>
    <message>
        <source>“{name}” is more than the total.</source>
        <translation>「{name}」が総数を超えています。</translation>
    </message>
    <message>
        <source>Proportions that are not whole counts were rounded: {count} in {names}.</source>
        <translation>整数の度数にならない割合を丸めました: {names}の{count}件。</translation>
    </message>
    <message>
        <source>No value of “{name}” is above 1, so they are read as proportions.</source>
        <translation>「{name}」に 1 を超える値がないため、割合として読み込みます。</translation>
    </message>
    <message>
        <source>Column “{name}” holds {values}.</source>
        <translation>列「{name}」の値は{values}です。</translation>
    </message>
    <message>
        <source>Curves: {count}, with {trials} trials.</source>
        <translation>曲線: {count}本、{trials}試行。</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>シート</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>文字コード</translation>
    </message>
    <message>
        <source>Header line</source>
        <translation>見出しの行</translation>
    </message>
    <message>
        <source>Header rows</source>
        <translation>見出しの行数</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>Trials in every row</source>
        <translation>各行の試行数</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>無回答</translation>
    </message>
    <message>
        <source>Participants: {count} ({names}).</source>
        <translation>参加者: {count}人（{names}）。</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>no answer was given</source>
        <translation>無回答</translation>
    </message>
    <message>
        <source>the row had a mistake</source>
        <translation>行に誤りがある</translation>
    </message>
    <message>
        <source>Of {total} trials, {count} were left out on import: {reasons}.</source>
        <translation>{total}試行のうち{count}試行を読み込み時に除外した: {reasons}。</translation>
    </message>
    <message>
        <source>Of {total} rows of data, {count} were left out on import: {reasons}.</source>
        <translation>データ{total}行のうち{count}行を読み込み時に除外した: {reasons}。</translation>
    </message>
    <message>
        <source>Files that gave no data: {count}.</source>
        <translation>データを使わなかったファイルは{count}個である。</translation>
    </message>
    <message>
        <source>Recode</source>
        <translation>値の置き換え</translation>
    </message>
    <message>
        <source>Pooling</source>
        <translation>参加者の合算</translation>
    </message>
    <message>
        <source>The columns {names} do not pair up with {partners}.</source>
        <translation>列 {names} と {partners} が対になりません。</translation>
    </message>
    <message>
        <source>The text was read as {name}. If letters look wrong, choose another encoding.</source>
        <translation>{name} として読み込みました。文字化けしている場合は、別の文字コードを選んでください。</translation>
    </message>
    <message>
        <source>the file or its folder does not exist</source>
        <translation>ファイルまたはフォルダーがありません</translation>
    </message>
    <message>
        <source>permission is denied, or another program has it open</source>
        <translation>権限がないか、ほかのプログラムが開いています</translation>
    </message>
    <message>
        <source>the folder is read-only</source>
        <translation>フォルダーが読み取り専用です</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>ディスクの空きがありません</translation>
    </message>
    <message>
        <source>it is a folder</source>
        <translation>フォルダーが指定されています</translation>
    </message>
    <message>
        <source>The file is too large: the limit is {limit} MB.</source>
        <translation>ファイルが大きすぎます。上限は {limit} MB です。</translation>
    </message>
    <message>
        <source>This is not text in a known encoding, nor a spreadsheet.</source>
        <translation>対応する文字コードのテキストでも、表計算のファイルでもありません。</translation>
    </message>
    <message>
        <source>There is no encoding “{name}”.</source>
        <translation>「{name}」という文字コードはありません。</translation>
    </message>
    <message>
        <source>{name} was not saved: {cause}.</source>
        <translation>{name} を保存できませんでした: {cause}。</translation>
    </message>
    <message>
        <source>It cannot be read: {cause}.</source>
        <translation>読み込めません: {cause}。</translation>
    </message>
    <message>
        <source>There is nothing to draw with these data and settings.</source>
        <translation>このデータと設定では描けるものがありません。</translation>
    </message>
    <message>
        <source>One file for each curve needs a figure whose panels all show one curve.</source>
        <translation>曲線ごとに1ファイルを書き出すには、すべてのパネルが1本の曲線を示す図が必要です。</translation>
    </message>
    <message>
        <source>Its curve is no longer in the project.</source>
        <translation>この曲線はプロジェクトにありません。</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>図</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>Conditions</source>
        <translation>全条件</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>集団</translation>
    </message>
    <message>
        <source>Group in words</source>
        <translation>集団の結果の文章</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>備考</translation>
    </message>
    <message>
        <source>These steps made the curves. Counts that were edited afterwards are as under Data.</source>
        <translation>曲線は次の手順で作成しました。その後に編集した度数は「データ」のとおりです。</translation>
    </message>
    <message>
        <source>Preparation of the data</source>
        <translation>データの前処理</translation>
    </message>
    <message>
        <source>Import {number}</source>
        <translation>読み込み {number}</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>段階</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>The search strategy was tested on {records} exported records. It retrieved {found} of them, including {known_found} of the {known} known to be relevant.</source>
        <translation>検索戦略を、出力済みのレコード {records} 件で検証した。検索されたのは {found} 件で、既知の関連レコード {known} 件のうち {known_found} 件を含んでいた。</translation>
    </message>
    <message>
        <source>Line by line</source>
        <translation>行ごと</translation>
    </message>
    <message>
        <source>On one line</source>
        <translation>1 行にまとめる</translation>
    </message>
    <message>
        <source>From a random sample of {size} judged records, its recall within those records was estimated as {recall} and its precision as {precision}, with 95% credible intervals.</source>
        <translation>判定済みの無作為標本 {size} 件から、これらのレコード内での再現率は {recall}、適合率は {precision} と推定された（95% 確信区間）。</translation>
    </message>
    <message>
        <source>Search strategy</source>
        <translation>検索戦略</translation>
    </message>
    <message>
        <source>There is no strategy whose last line can be read.</source>
        <translation>最終行を読み取れる検索戦略がありません。</translation>
    </message>
    <message>
        <source>Published strategy</source>
        <translation>公開用の検索戦略</translation>
    </message>
    <message>
        <source>Sampled records that it found only after being fitted to them were counted as missed.</source>
        <translation>標本に合わせて修正した後に初めて検索されたレコードは、検索漏れとして数えた。</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>検索式</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目次</translation>
    </message>
    <message>
        <source>No random sample was judged, so neither recall nor precision of a query was estimated.</source>
        <translation>無作為標本を判定していないため、検索式の再現率と適合率は推定していない。</translation>
    </message>
    <message>
        <source>Retrieval decisions were made with Kakushin {version}. A category was retrieved when Σ vₖθₖ/θ₀ ≥ c, with c = {cost} and the grade values {values}.</source>
        <translation>検索の決定には Kakushin {version} を用いた。Σ vₖθₖ/θ₀ ≥ c を満たすカテゴリーを検索するものとし、c = {cost}、各段階の価値は {values} とした。</translation>
    </message>
    <message>
        <source>c was chosen to keep a recall of {recall} with 90% probability.</source>
        <translation>c は、再現率 {recall} を 90% の確率で保つように選んだ。</translation>
    </message>
    <message>
        <source>Rates come from a random sample of {size} of the {records} records, {relevant} of them relevant.</source>
        <translation>各比率は、{records} 件のレコードから抽出した {size} 件の無作為標本（うち関連あり {relevant} 件）に基づく。</translation>
    </message>
    <message>
        <source>The sample was presumed random, and intervals were widened for unmarked known papers.</source>
        <translation>標本は無作為と推定し、既知の文献の混入に備えて区間を広げた。</translation>
    </message>
    <message>
        <source>θ was estimated from the sample under a Dirichlet prior centred on a ridge logistic regression of grade on the classifiers (coefficient SD 1), with the weight κ = {kappa} chosen by marginal likelihood.</source>
        <translation>θ は、関連性を分類子で説明するリッジ・ロジスティック回帰（係数の標準偏差 1）を中心とするディリクレ事前分布のもとで標本から推定し、その重み κ = {kappa} は周辺尤度で選んだ。</translation>
    </message>
    <message>
        <source>Recall and precision come from five-fold cross-validation of that choice.</source>
        <translation>再現率と適合率は、この選択の 5 分割交差検証による。</translation>
    </message>
    <message>
        <source>The screening is unfinished: neither stopping rule was met.</source>
        <translation>どちらの停止規則も満たしておらず、スクリーニングは未完了である。</translation>
    </message>
    <message>
        <source>The probability that the next record was relevant was estimated at {chance}.</source>
        <translation>次のレコードが関連ありである確率は {chance} と推定された。</translation>
    </message>
    <message>
        <source>No recall was statistically assured.</source>
        <translation>統計的に保証された再現率はない。</translation>
    </message>
    <message>
        <source>The target recall of {recall} was not assured.</source>
        <translation>目標再現率 {recall} は保証されていない。</translation>
    </message>
    <message>
        <source>The probabilities θ were taken as known.</source>
        <translation>確率 θ は既知とした。</translation>
    </message>
    <message>
        <source>θ was estimated from the sample under a Dirichlet prior with α = {alpha}.</source>
        <translation>θ は α = {alpha} のディリクレ事前分布のもとで標本から推定した。</translation>
    </message>
    <message>
        <source>θ was estimated by the sample proportions.</source>
        <translation>θ は標本比率で推定した。</translation>
    </message>
    <message>
        <source>Terms were suggested by a TF-IDF kernel ridge model, which also centred their coefficients (SD 0.4).</source>
        <translation>検索語は TF-IDF のカーネルリッジモデルで提案し、係数の事前分布の中心（SD 0.4）にも同じモデルを用いた。</translation>
    </message>
    <message>
        <source>Terms were suggested by a TF-IDF kernel ridge model.</source>
        <translation>検索語は TF-IDF のカーネルリッジモデルで提案した。</translation>
    </message>
    <message>
        <source>No record was left unread.</source>
        <translation>未読のレコードはない。</translation>
    </message>
    <message>
        <source>The ranking was also given the words “{words}”.</source>
        <translation>順位付けには「{words}」という語も与えた。</translation>
    </message>
    <message>
        <source>Its odds were below the cost ratio c = {cost}.</source>
        <translation>そのオッズはコスト比 c = {cost} を下回った。</translation>
    </message>
    <message>
        <source>“{title}” has more rows than a sheet can hold. Export it as CSV.</source>
        <translation>「{title}」は行が多すぎてシートに収まりません。CSV で書き出してください。</translation>
    </message>
    <message>
        <source>The project is damaged in line {line}: {cause}</source>
        <translation>プロジェクトの {line} 行目が壊れています: {cause}</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>This is not a Kakushin project.</source>
        <translation>Kakushin のプロジェクトではありません。</translation>
    </message>
    <message>
        <source>records</source>
        <translation>レコード</translation>
    </message>
    <message>
        <source>The project is damaged: it has {found} of its {count} records.</source>
        <translation>プロジェクトが壊れています。{count} 件のはずのレコードが {found} 件です。</translation>
    </message>
    <message>
        <source>A newer Kakushin saved this (format {version}). Update Kakushin.</source>
        <translation>新しい Kakushin で保存されたファイルです（形式 {version}）。Kakushin を更新してください。</translation>
    </message>
    <message>
        <source>A judgement names a record or a grade that does not exist.</source>
        <translation>存在しないレコードまたは段階を指す判定があります。</translation>
    </message>
    <message>
        <source>“{text}” is not the name of a field.</source>
        <translation>「{text}」は項目名ではありません。</translation>
    </message>
    <message>
        <source>Its braces or quotation marks do not match, so only its title was read.</source>
        <translation>波かっこまたは引用符の対応が取れないため、タイトルだけを読み込みました。</translation>
    </message>
    <message>
        <source>Earlier records</source>
        <translation>以前のレコード</translation>
    </message>
    <message>
        <source>This XML is not EndNote&apos;s. Export the records as RIS or in PubMed&apos;s format.</source>
        <translation>EndNote の XML ではありません。RIS または PubMed 形式で書き出してください。</translation>
    </message>
    <message>
        <source>The XML is damaged or cut short: {cause}.</source>
        <translation>XML が壊れているか、途中で切れています: {cause}。</translation>
    </message>
    <message>
        <source>Possible duplicates that were not merged: {count} (records {pairs}).</source>
        <translation>統合していない重複の候補: {count} 組（レコード {pairs}）。</translation>
    </message>
    <message>
        <source>Judgements come from {tool} (“{column}”).</source>
        <translation>判定は {tool} のものです（「{column}」）。</translation>
    </message>
    <message>
        <source>Judgements come from “{origin}”.</source>
        <translation>判定は「{origin}」から読み込みました。</translation>
    </message>
    <message>
        <source>No header names a title, so {names} was taken.</source>
        <translation>タイトルを示す見出しがないため、{names}をタイトルとしました。</translation>
    </message>
    <message>
        <source>No column was taken as the abstract, so {names} will not be searched.</source>
        <translation>抄録とした列がないため、{names}は検索されません。</translation>
    </message>
    <message>
        <source>In “{name}”, −1 was read as unjudged. If it means excluded, change it to 0.</source>
        <translation>「{name}」の −1 は未判定として読み込みました。除外の意味であれば 0 に変えてください。</translation>
    </message>
    <message>
        <source>Column “{name}”: {problem}</source>
        <translation>列「{name}」: {problem}</translation>
    </message>
    <message>
        <source>Record {number}: {problem}</source>
        <translation>レコード {number}: {problem}</translation>
    </message>
    <message>
        <source>“{text}” is none of Abstrackr&apos;s labels: 1, 0, −1, o or x.</source>
        <translation>「{text}」は Abstrackr のラベル（1、0、−1、o、x）ではありません。</translation>
    </message>
    <message>
        <source>There is no column “{name}” with values.</source>
        <translation>値のある列「{name}」はありません。</translation>
    </message>
    <message>
        <source>EPPI-Reviewer flags every new record I, and none here is E, so none was read as judged.</source>
        <translation>EPPI-Reviewer は新しいレコードすべてに I を付けます。E のレコードがないため、判定済みとしては読み込みませんでした。</translation>
    </message>
    <message>
        <source>Column “{name}” holds no grades, so it was not read as judgements.</source>
        <translation>列「{name}」には関連性の段階がないため、判定としては読み込みませんでした。</translation>
    </message>
    <message>
        <source>These columns hold labels too: {names}.</source>
        <translation>次の列にもラベルがあります: {names}。</translation>
    </message>
    <message>
        <source>No judgements were read. {problem}</source>
        <translation>判定は読み込みませんでした。{problem}</translation>
    </message>
    <message>
        <source>File</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>形式</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>レコード</translation>
    </message>
    <message>
        <source>Judged</source>
        <translation>判定済み</translation>
    </message>
    <message>
        <source>Merged as duplicates</source>
        <translation>重複として統合</translation>
    </message>
    <message>
        <source>{file}, record {number} (line {line}): {problem}</source>
        <translation>{file} のレコード {number}（{line} 行目）: {problem}</translation>
    </message>
    <message>
        <source>It has no title or abstract.</source>
        <translation>タイトルも抄録もありません。</translation>
    </message>
    <message>
        <source>It has characters that could not be read, which are shown as �.</source>
        <translation>読み取れない文字があり、� と表示されます。</translation>
    </message>
    <message>
        <source>{file}, record {number}: {problem}</source>
        <translation>{file} のレコード {number}: {problem}</translation>
    </message>
    <message>
        <source>This is not a RIS, PubMed, Ovid, Web of Science, EndNote, RefWorks or BibTeX file, and none of its columns is a title or an abstract: {names}.</source>
        <translation>RIS、PubMed、Ovid、Web of Science、EndNote、RefWorks、BibTeX のいずれのファイルでもなく、タイトルや抄録の列もありません: {names}。</translation>
    </message>
    <message>
        <source>{count} records: {problem}</source>
        <translation>{count} 件: {problem}</translation>
    </message>
    <message>
        <source>Left out. {reason}</source>
        <translation>除外しました。{reason}</translation>
    </message>
    <message>
        <source>There is no data.</source>
        <translation>データがありません。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>{file}, record {number} is merged with record {twin}: {title}</source>
        <translation>{file} のレコード {number} をレコード {twin} に統合しました: {title}</translation>
    </message>
    <message>
        <source>Their judgements differ, and the higher one is kept.</source>
        <translation>判定が異なるため、高いほうを残します。</translation>
    </message>
    <message>
        <source>Maybe</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>It has more cells than there are headers.</source>
        <translation>セルの数が見出しより多くなっています。</translation>
    </message>
    <message>
        <source>Known papers: {count}.</source>
        <translation>既知の文献は {count} 件です。</translation>
    </message>
    <message>
        <source>Of them, {count} were not in the collection and are added to it.</source>
        <translation>うち {count} 件はコレクションになかったため、追加しました。</translation>
    </message>
    <message>
        <source>It has no end line (ER).</source>
        <translation>終わりの行（ER）がありません。</translation>
    </message>
    <message>
        <source>Lines {lines} ({count} rows): {problem}</source>
        <translation>{lines} 行目（計 {count} 行）: {problem}</translation>
    </message>
    <message>
        <source>It holds totals.</source>
        <translation>合計の行です。</translation>
    </message>
    <message>
        <source>{count} rows in {files} files: {problem}</source>
        <translation>{files}ファイルの{count}行: {problem}</translation>
    </message>
    <message>
        <source>There is no column “{name}”. The columns are {names}.</source>
        <translation>「{name}」という列はありません。列は {names} です。</translation>
    </message>
    <message>
        <source>There is no data below the header in line {line}.</source>
        <translation>{line} 行目の見出しの下にデータがありません。</translation>
    </message>
    <message>
        <source>Column {number}</source>
        <translation>列 {number}</translation>
    </message>
    <message>
        <source>columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>cells</source>
        <translation>セル</translation>
    </message>
    <message>
        <source>The JSON is not a list of trials.</source>
        <translation>この JSON は試行のリストではありません。</translation>
    </message>
    <message>
        <source>The JSON is damaged.</source>
        <translation>JSON が壊れています。</translation>
    </message>
    <message>
        <source>{first} and {count} more</source>
        <translation>{first}ほか{count}列</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>刺激値</translation>
    </message>
    <message>
        <source>Greater / yes / correct</source>
        <translation>大きい／はい／正答</translation>
    </message>
    <message>
        <source>Total trials</source>
        <translation>総試行数</translation>
    </message>
    <message>
        <source>Proportion or %</source>
        <translation>割合または %</translation>
    </message>
    <message>
        <source>Equal</source>
        <translation>等しい</translation>
    </message>
    <message>
        <source>Probably greater</source>
        <translation>たぶん大きい</translation>
    </message>
    <message>
        <source>Probably less</source>
        <translation>たぶん小さい</translation>
    </message>
    <message>
        <source>Sign of the level</source>
        <translation>刺激値の符号</translation>
    </message>
    <message>
        <source>Curve name</source>
        <translation>曲線名</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Classifier</source>
        <translation>分類子</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>関連性</translation>
    </message>
    <message>
        <source>Count r</source>
        <translation>件数 r</translation>
    </message>
    <message>
        <source>Probability θ</source>
        <translation>確率 θ</translation>
    </message>
    <message>
        <source>Only one of the columns {names} can have that role.</source>
        <translation>列 {names} のうち、この役割にできるのは一つだけです。</translation>
    </message>
    <message>
        <source>There are more cells than headers. Is a comma also the decimal mark?</source>
        <translation>セルの数が見出しより多くなっています。小数点にもコンマを使っていませんか。</translation>
    </message>
    <message>
        <source>“{name}” is blank.</source>
        <translation>「{name}」が空欄です。</translation>
    </message>
    <message>
        <source>Most rows do not fit these roles.</source>
        <translation>大半の行が、列の役割に合いません。</translation>
    </message>
    <message>
        <source>No row can be used.</source>
        <translation>使える行がありません。</translation>
    </message>
    <message>
        <source>It is a remark.</source>
        <translation>注記の行です。</translation>
    </message>
    <message>
        <source>The cell holds the error {text}.</source>
        <translation>セルがエラー {text} になっています。</translation>
    </message>
    <message>
        <source>Choose the decimal mark.</source>
        <translation>小数点の記号を選んでください。</translation>
    </message>
    <message>
        <source>“{name}” is not {values}.</source>
        <translation>「{name}」が{values}ではありません。</translation>
    </message>
    <message>
        <source>“{name}” is {values}.</source>
        <translation>「{name}」が{values}です。</translation>
    </message>
    <message>
        <source>“{name}” contains {values}.</source>
        <translation>「{name}」に{values}が含まれます。</translation>
    </message>
    <message>
        <source>“{name}” is not within {range}.</source>
        <translation>「{name}」が {range} の範囲にありません。</translation>
    </message>
    <message>
        <source>“{name}” is not blank.</source>
        <translation>「{name}」が空欄ではありません。</translation>
    </message>
    <message>
        <source>No row has {values} in “{name}”.</source>
        <translation>「{name}」が{values}の行はありません。</translation>
    </message>
    <message>
        <source>The filters leave no row.</source>
        <translation>絞り込みの条件に合う行がありません。</translation>
    </message>
    <message>
        <source>There is no sheet “{name}”. The sheets are: {names}.</source>
        <translation>「{name}」というシートはありません。シートは {names} です。</translation>
    </message>
    <message>
        <source>Line {line}: a quotation mark is never closed.</source>
        <translation>{line} 行目: 引用符が閉じられていません。</translation>
    </message>
    <message>
        <source>Pasted</source>
        <translation>貼り付け</translation>
    </message>
    <message>
        <source>files</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>The sheet “{name}” was read, and not {others}.</source>
        <translation>シート「{name}」を読み込みました。{others}は読み込んでいません。</translation>
    </message>
    <message>
        <source>The folder {name} holds no tables.</source>
        <translation>フォルダー {name} に表のファイルがありません。</translation>
    </message>
    <message>
        <source>{name} is a copy of {original}, and is not used.</source>
        <translation>{name} は {original} のコピーなので使いません。</translation>
    </message>
    <message>
        <source>A file is not used. {problem}</source>
        <translation>使わないファイルがあります。{problem}</translation>
    </message>
    <message>
        <source>Some letters cannot be read in this encoding.</source>
        <translation>この文字コードでは読めない文字があります。</translation>
    </message>
    <message>
        <source>{count} files</source>
        <translation>{count}個のファイル</translation>
    </message>
    <message>
        <source>A line is too long: the limit is {limit} MB.</source>
        <translation>1行が長すぎます。上限は {limit} MB です。</translation>
    </message>
    <message>
        <source>The spreadsheet cannot be read: {cause}</source>
        <translation>表計算のファイルを読み込めません: {cause}</translation>
    </message>
    <message>
        <source>Too many {what}: the limit is {limit}.</source>
        <translation>{what}が多すぎます。上限は {limit} です。</translation>
    </message>
    <message>
        <source>A name cannot be empty.</source>
        <translation>名前を空にはできません。</translation>
    </message>
    <message>
        <source>The name “{name}” is already in use.</source>
        <translation>「{name}」という名前はすでに使われています。</translation>
    </message>
    <message>
        <source>“{text}” is stored as text. Type it again.</source>
        <translation>「{text}」は文字列として保存されています。入力し直してください。</translation>
    </message>
    <message>
        <source>“{text}” could mean {large} or {small}.</source>
        <translation>「{text}」は {large} とも {small} とも読めます。</translation>
    </message>
    <message>
        <source>A count cannot be negative ({value}).</source>
        <translation>度数を負の値にはできません（{value}）。</translation>
    </message>
    <message>
        <source>A count can be at most {limit}.</source>
        <translation>度数の上限は {limit} です。</translation>
    </message>
    <message>
        <source>A count must be a whole number ({value}).</source>
        <translation>度数は整数で入力してください（{value}）。</translation>
    </message>
    <message>
        <source>A probability cannot be negative ({value}).</source>
        <translation>確率を負の値にはできません（{value}）。</translation>
    </message>
    <message>
        <source>“{text}” is too large.</source>
        <translation>「{text}」は大きすぎます。</translation>
    </message>
    <message>
        <source>The range of “{name}” must run from a lower to a higher value.</source>
        <translation>「{name}」の範囲は、小さい値から大きい値の順に指定してください。</translation>
    </message>
    <message>
        <source>Figure {number}</source>
        <translation>図{number}</translation>
    </message>
    <message>
        <source>Started from an example with simulated data</source>
        <translation>模擬データの例をもとにしたプロジェクト</translation>
    </message>
    <message>
        <source>Difference in centre</source>
        <translation>中心の差</translation>
    </message>
    <message>
        <source>Difference in threshold</source>
        <translation>閾値の差</translation>
    </message>
    <message>
        <source>These two cannot be compared, because the data of one do not determine its curve.</source>
        <translation>一方の曲線がデータから確定できないため、この二つは比較できません。</translation>
    </message>
    <message>
        <source>Ratio of JNDs</source>
        <translation>丁度可知差異の比</translation>
    </message>
    <message>
        <source>Ratio of windows</source>
        <translation>窓の幅の比</translation>
    </message>
    <message>
        <source>Choose two different conditions to compare.</source>
        <translation>比較する二つの異なる条件を選んでください。</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>無作為</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手動</translation>
    </message>
    <message>
        <source>Excluded rows</source>
        <translation>除外した行</translation>
    </message>
    <message>
        <source>Pool trials across participants</source>
        <translation>全参加者の試行を合算する</translation>
    </message>
    <message>
        <source>Always pool sessions</source>
        <translation>セッションを常に合算する</translation>
    </message>
    <message>
        <source>Response (per trial)</source>
        <translation>試行ごとの反応</translation>
    </message>
    <message>
        <source>Less / no / incorrect</source>
        <translation>小さい／いいえ／誤答</translation>
    </message>
    <message>
        <source>Proportion or % incorrect</source>
        <translation>誤答の割合または%</translation>
    </message>
    <message>
        <source>Nuisance parameters</source>
        <translation>局外パラメータ</translation>
    </message>
    <message>
        <source>Contrast posteriors</source>
        <translation>対比の事後分布</translation>
    </message>
    <message>
        <source>Relevance odds and cost</source>
        <translation>関連性のオッズとコスト</translation>
    </message>
    <message>
        <source>Precision–recall curve</source>
        <translation>適合率–再現率曲線</translation>
    </message>
    <message>
        <source>Retrieval rate by block</source>
        <translation>ブロック別の検索率</translation>
    </message>
    <message>
        <source>Recall curve</source>
        <translation>再現率曲線</translation>
    </message>
    <message>
        <source>{participant} (excluded)</source>
        <translation>{participant}（除外）</translation>
    </message>
    <message>
        <source>Number of records screened</source>
        <translation>スクリーニングした件数</translation>
    </message>
    <message>
        <source>Relevant records found</source>
        <translation>発見した関連文献数</translation>
    </message>
    <message>
        <source>Screening order</source>
        <translation>スクリーニング順</translation>
    </message>
    <message>
        <source>Random order</source>
        <translation>無作為順</translation>
    </message>
    <message>
        <source>Records retrieved (%)</source>
        <translation>検索率（%）</translation>
    </message>
    <message>
        <source>Point estimates</source>
        <translation>点推定値</translation>
    </message>
    <message>
        <source>Credible intervals</source>
        <translation>確信区間</translation>
    </message>
    <message>
        <source>Posterior probability</source>
        <translation>事後確率</translation>
    </message>
    <message>
        <source>Likelihood</source>
        <translation>データの確率（尤度）</translation>
    </message>
    <message>
        <source>The {answers} were fitted by Bayesian inference in Kakushin {version}, using {sigmoid} F with midpoint μ and spread σ.</source>
        <translation>{answers}に、中点 μ、広がり σ の{sigmoid} F を、Kakushin {version} のベイズ推定で当てはめた。</translation>
    </message>
    <message>
        <source>The Weber fraction is the JND over μ.</source>
        <translation>ウェーバー比は、丁度可知差異を μ で割った値である。</translation>
    </message>
    <message>
        <source>comparisons with two answers</source>
        <translation>2件法の比較判断</translation>
    </message>
    <message>
        <source>The JND is half the distance between the {low}% and {high}% points of F, which is {factor} σ.</source>
        <translation>丁度可知差異は、F の {low}% 点と {high}% 点の距離の半分、すなわち {factor} σ である。</translation>
    </message>
    <message>
        <source>The Weber fraction is the threshold over the standard, {standard}.</source>
        <translation>ウェーバー比は、閾値を標準刺激の値 {standard} で割った値である。</translation>
    </message>
    <message>
        <source>The Weber fraction is 10^JND − 1.</source>
        <translation>ウェーバー比は 10^JND − 1 である（JND は丁度可知差異）。</translation>
    </message>
    <message>
        <source>The Weber fraction is the JND over the standard, {standard}.</source>
        <translation>ウェーバー比は、丁度可知差異を標準刺激の値 {standard} で割った値である。</translation>
    </message>
    <message>
        <source>a cumulative Gaussian</source>
        <translation>累積正規分布関数</translation>
    </message>
    <message>
        <source>a logistic function</source>
        <translation>ロジスティック関数</translation>
    </message>
    <message>
        <source>a Gumbel function</source>
        <translation>ガンベル関数</translation>
    </message>
    <message>
        <source>a reversed Gumbel function</source>
        <translation>逆ガンベル関数</translation>
    </message>
    <message>
        <source>a Weibull function</source>
        <translation>ワイブル関数</translation>
    </message>
    <message>
        <source>F was scaled so that σ is the SD of a Gaussian with the same interquartile range.</source>
        <translation>σ が、四分位範囲の等しい正規分布の標準偏差になるように F を尺度化した。</translation>
    </message>
    <message>
        <source>The model was Ψ(x) = F((x − μ)/σ) at level x, without guesses or lapses.</source>
        <translation>刺激値を x として、モデルは推測もラプスもない Ψ(x) = F((x − μ)/σ) とした。</translation>
    </message>
    <message>
        <source>The two answers between them were split at F((x − μ)/σ).</source>
        <translation>その間の二つの反応は F((x − μ)/σ) で分けた。</translation>
    </message>
    <message>
        <source>A lapse rate λ made each answer&apos;s probability λ + (1 − {count}λ)·P.</source>
        <translation>ラプス率を λ として、各反応の確率を λ + (1 − {count}λ)·P とした。</translation>
    </message>
    <message>
        <source>x was log₁₀ of the stimulus level.</source>
        <translation>x は刺激値の常用対数とした。</translation>
    </message>
    <message>
        <source>The direction was chosen by marginal likelihood, from prior odds of {odds}:1 for rising.</source>
        <translation>曲線の向きは、上昇の事前オッズを {odds}:1 として周辺尤度で選んだ。</translation>
    </message>
    <message>
        <source>R is the span of a curve&apos;s levels, clipped to Tukey&apos;s fences, and m is its middle.</source>
        <translation>R は各曲線の刺激値の範囲を Tukey のフェンスで切った幅、m はその中央である。</translation>
    </message>
    <message>
        <source>The posterior was computed on an even grid of {mu} × {sigma} points.</source>
        <translation>事後分布は {mu} × {sigma} 点の等間隔格子で計算した。</translation>
    </message>
    <message>
        <source>Estimates of μ and σ are posterior means with equal-tailed {level} credible intervals.</source>
        <translation>μ と σ の推定値は事後平均と等裾 {level} 確信区間である。</translation>
    </message>
    <message>
        <source>The posterior was integrated numerically on an adaptive grid.</source>
        <translation>事後分布は適応的な格子で数値積分した。</translation>
    </message>
    <message>
        <source>Estimates are posterior means, or medians where the posterior is skewed and for slopes and ratios, with equal-tailed {level} credible intervals.</source>
        <translation>推定値は事後平均（事後分布が歪んでいる場合と、傾きおよび比では中央値）と等裾 {level} 確信区間である。</translation>
    </message>
    <message>
        <source>The threshold is the level at which Ψ reaches {percent}%, and the slope is the gradient of Ψ there.</source>
        <translation>閾値は Ψ が {percent}% に達する刺激値、傾きはその点での Ψ の勾配である。</translation>
    </message>
    <message>
        <source>The window, 2C wide, runs from μ − C to μ + C.</source>
        <translation>窓は μ − C から μ + C までで、その幅は 2C である。</translation>
    </message>
    <message>
        <source>Weibull α and β are those of F = 1 − exp(−(level/α)^β), as in Palamedes.</source>
        <translation>ワイブルの α と β は、Palamedes と同じく F = 1 − exp(−(刺激値/α)^β) のものである。</translation>
    </message>
    <message>
        <source>yes/no answers</source>
        <translation>はい／いいえの反応</translation>
    </message>
    <message>
        <source>scores of a {count}-alternative forced choice</source>
        <translation>{count} 肢強制選択の成績</translation>
    </message>
    <message>
        <source>comparisons with three answers</source>
        <translation>3件法の比較判断</translation>
    </message>
    <message>
        <source>comparisons with four answers</source>
        <translation>4件法の比較判断</translation>
    </message>
    <message>
        <source>simultaneity judgements</source>
        <translation>同時性判断</translation>
    </message>
    <message>
        <source>The model was Ψ(x) = γ + (1 − γ − λ)·F((x − μ)/σ) at level x, with guess rate γ and lapse rate λ.</source>
        <translation>刺激値を x、推測率を γ、ラプス率を λ として、モデルは Ψ(x) = γ + (1 − γ − λ)·F((x − μ)/σ) とした。</translation>
    </message>
    <message>
        <source>Falling curves reversed the answers.</source>
        <translation>下降曲線では反応の順序を逆にした。</translation>
    </message>
    <message>
        <source>Falling curves used 1 − F.</source>
        <translation>下降曲線には 1 − F を用いた。</translation>
    </message>
    <message>
        <source>Counts were beta-binomial, with overdispersion η.</source>
        <translation>度数は過分散 η のベータ二項分布に従うものとした。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was uniform within the range listed for each curve.</source>
        <translation>{symbol} の事前分布は、各曲線について示した範囲の一様分布とした。</translation>
    </message>
    <message>
        <source>Here R = {width} and m = {middle}.</source>
        <translation>ここでは R = {width}、m = {middle} である。</translation>
    </message>
    <message>
        <source>The threshold is the level at which F reaches {percent}%.</source>
        <translation>閾値は、F が {percent}% に達する刺激値である。</translation>
    </message>
    <message>
        <source>In psignifit&apos;s terms the threshold is μ and the width 3.29 σ; in Palamedes&apos;, α = μ and β = 1/σ.</source>
        <translation>psignifit の用語では threshold が μ、width が 3.29 σ であり、Palamedes の用語では α = μ、β = 1/σ である。</translation>
    </message>
    <message>
        <source>μ is psignifit&apos;s threshold, and the distance between the 5% and 95% points of F is its width.</source>
        <translation>μ は psignifit の threshold に、F の 5% 点と 95% 点の距離はその width に当たる。</translation>
    </message>
    <message>
        <source>With a criterion C, P(same) = F((x − μ + C)/σ) − F((x − μ − C)/σ).</source>
        <translation>判断基準を C として、P(同じ) = F((x − μ + C)/σ) − F((x − μ − C)/σ) とした。</translation>
    </message>
    <message>
        <source>With a criterion C, P(greater) = F((x − μ − C)/σ) and P(less) = 1 − F((x − μ + C)/σ) (Okamoto, 2017).</source>
        <translation>判断基準を C として、P(大きい) = F((x − μ − C)/σ)、P(小さい) = 1 − F((x − μ + C)/σ) とした（Okamoto, 2017）。</translation>
    </message>
    <message>
        <source>γ was set equal to λ.</source>
        <translation>γ は λ に等しいものとした。</translation>
    </message>
    <message>
        <source>{symbol} was fixed at {value}.</source>
        <translation>{symbol} は {value} に固定した。</translation>
    </message>
    <message>
        <source>The data contradict the chosen prior of {symbol}, which pulls on the result.</source>
        <translation>指定された {symbol} の事前分布はデータと矛盾しており、結果を引き寄せています。</translation>
    </message>
    <message>
        <source>All trials are at one level. Add trials at other levels.</source>
        <translation>すべての試行が同じ刺激値です。ほかの刺激値の試行を加えてください。</translation>
    </message>
    <message>
        <source>Every answer is the same. Add levels where the other answer is given.</source>
        <translation>反応がすべて同じです。もう一方の反応が出る刺激値を加えてください。</translation>
    </message>
    <message>
        <source>The answers show no clear trend with the level. Add more extreme levels, or more trials.</source>
        <translation>刺激値による反応の変化がはっきりしません。より極端な刺激値か、試行を増やしてください。</translation>
    </message>
    <message>
        <source>The answers hardly change with the level: the curve lies beyond the levels. Add levels there.</source>
        <translation>反応が刺激値によってほとんど変わりません。曲線は刺激値の範囲の外にあります。その側の刺激値を加えてください。</translation>
    </message>
    <message>
        <source>The levels show only one edge of the window. Add levels past the other.</source>
        <translation>この刺激値では窓の片側の端しか見えません。反対側の端を越える刺激値を加えてください。</translation>
    </message>
    <message>
        <source>No answer lies between “{greater}” and “{less}”, so C has only an upper bound.</source>
        <translation>「{greater}」と「{less}」の間の反応がないため、C は上限しかわかりません。</translation>
    </message>
    <message>
        <source>The answers switch in one step, so σ has only an upper bound. Add levels close to the step.</source>
        <translation>反応が一段で切り替わるため、σ は上限しか分かりません。切り替わりに近い刺激値を加えてください。</translation>
    </message>
    <message>
        <source>Much shallower or more distant curves fit too. Add more extreme levels, or more trials.</source>
        <translation>もっと緩やかな曲線や離れた曲線も当てはまります。より極端な刺激値か、試行を増やしてください。</translation>
    </message>
    <message>
        <source>The answers run against the direction that is set under “More settings”.</source>
        <translation>反応の傾向が「その他の設定」で指定した向きと逆です。</translation>
    </message>
    <message>
        <source>Use the default prior</source>
        <translation>既定の事前分布に戻す</translation>
    </message>
    <message>
        <source>The typed range of {parameters} cuts the posterior off.</source>
        <translation>入力した {parameters} の範囲で事後分布が切れています。</translation>
    </message>
    <message>
        <source>The curve does not reach {percent}, so there is no threshold at that level.</source>
        <translation>曲線が {percent} に達しないため、その水準の閾値はありません。</translation>
    </message>
    <message>
        <source>The proportion falls and then rises, as that of “different” does in a simultaneity task.</source>
        <translation>割合が下がってから上がっています。同時性判断の「異なる」の割合と同じ形です。</translation>
    </message>
    <message>
        <source>The levels rise in ratios over a wide range, which suits a log axis.</source>
        <translation>刺激値が広い範囲にわたって等比的に並んでいるので、対数軸が適しています。</translation>
    </message>
    <message>
        <source>The task “{task}” explains the data better.</source>
        <translation>課題「{task}」のほうがデータをよく説明します。</translation>
    </message>
    <message>
        <source>These data measure σ only loosely, so its interval, the JND&apos;s and the slope&apos;s rest partly on the prior. Add trials, or more extreme levels.</source>
        <translation>このデータでは σ が大まかにしか測れないため、σ、丁度可知差異、傾きの区間は事前分布にも依存します。試行を増やすか、より極端な刺激値を加えてください。</translation>
    </message>
    <message>
        <source>The values shown rest on your own priors of μ and σ.</source>
        <translation>表示している値は、指定された μ と σ の事前分布に依存します。</translation>
    </message>
    <message>
        <source>Not determined: {parameters}.</source>
        <translation>確定できません: {parameters}。</translation>
    </message>
    <message>
        <source>Fit the grid to the data</source>
        <translation>格子をデータに合わせる</translation>
    </message>
    <message>
        <source>Use automatic ranges</source>
        <translation>範囲を自動にする</translation>
    </message>
    <message>
        <source>The grid of {parameters} is too coarse for this posterior.</source>
        <translation>{parameters} の格子が、この事後分布には粗すぎます。</translation>
    </message>
    <message>
        <source>The curve reaches {percent} with probability {chance}.</source>
        <translation>曲線が {percent} に達する確率は {chance} です。</translation>
    </message>
    <message>
        <source>The proportion rises and then falls, as that of “same” does in a simultaneity task.</source>
        <translation>割合が上がってから下がっています。同時性判断の「同じ」の割合と同じ形です。</translation>
    </message>
    <message>
        <source>Allowing for lapses explains the data better.</source>
        <translation>ラプスを考慮するほうがデータをよく説明します。</translation>
    </message>
    <message>
        <source>Use this task</source>
        <translation>この課題にする</translation>
    </message>
    <message>
        <source>Some scores are far below the chance level of {chance}.</source>
        <translation>正答率がチャンスレベル {chance} を大きく下回る刺激値があります。</translation>
    </message>
    <message>
        <source>Use a log axis</source>
        <translation>対数軸にする</translation>
    </message>
    <message>
        <source>The threshold assumes that it does.</source>
        <translation>閾値は、達するものとして求めています。</translation>
    </message>
    <message>
        <source>This model does not fit the data well.</source>
        <translation>このモデルはデータによく当てはまりません。</translation>
    </message>
    <message>
        <source>That holds for all the curves together.</source>
        <translation>これは全曲線を合わせても成り立ちます。</translation>
    </message>
    <message>
        <source>Check the residuals, and try another shape.</source>
        <translation>残差を確認し、別の関数形を試してください。</translation>
    </message>
    <message>
        <source>No row has a level and at least one answer.</source>
        <translation>刺激値と一つ以上の反応がそろった行がありません。</translation>
    </message>
    <message>
        <source>Estimates</source>
        <translation>推定値</translation>
    </message>
    <message>
        <source>Rising</source>
        <translation>上昇</translation>
    </message>
    <message>
        <source>Falling</source>
        <translation>下降</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>試行数</translation>
    </message>
    <message>
        <source>Goodness of fit</source>
        <translation>適合度</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>推定値</translation>
    </message>
    <message>
        <source>P(larger)</source>
        <translation>P(大きい)</translation>
    </message>
    <message>
        <source>P(smaller)</source>
        <translation>P(小さい)</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>確率</translation>
    </message>
    <message>
        <source>Density</source>
        <translation>密度</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Mean or bound</source>
        <translation>平均／限界</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>最頻値</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中央値</translation>
    </message>
    <message>
        <source>μ from</source>
        <translation>μ の下限</translation>
    </message>
    <message>
        <source>μ to</source>
        <translation>μ の上限</translation>
    </message>
    <message>
        <source>σ from</source>
        <translation>σ の下限</translation>
    </message>
    <message>
        <source>σ to</source>
        <translation>σ の上限</translation>
    </message>
    <message>
        <source>Deviance</source>
        <translation>逸脱度</translation>
    </message>
    <message>
        <source>Predictive p</source>
        <translation>事後予測 p 値</translation>
    </message>
    <message>
        <source>poor: {p}</source>
        <translation>不良: {p}</translation>
    </message>
    <message>
        <source>Degrees of freedom</source>
        <translation>自由度</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指標</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Log Bayes factor</source>
        <translation>対数ベイズ因子</translation>
    </message>
    <message>
        <source>participant left out</source>
        <translation>除外した参加者</translation>
    </message>
    <message>
        <source>Posterior grid</source>
        <translation>事後分布の格子</translation>
    </message>
    <message>
        <source>Marginals</source>
        <translation>周辺分布</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>パラメータ</translation>
    </message>
    <message>
        <source>SD</source>
        <translation>標準偏差</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>向き</translation>
    </message>
    <message>
        <source>Fit p</source>
        <translation>適合度 p</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>These counts do not determine a curve, so there is nothing to work out yet.</source>
        <translation>この度数からは曲線が定まらないため、示せる計算はまだありません。</translation>
    </message>
    <message>
        <source>Posterior</source>
        <translation>事後分布</translation>
    </message>
    <message>
        <source>Every record with its grade, order, origin, note and reason, with labels that ASReview reads.</source>
        <translation>すべてのレコードを、判定・順序・選択方法・メモ・理由とともに、ASReview が読めるラベル付きで書き出します。</translation>
    </message>
    <message>
        <source>A level cannot be negative on a log axis.</source>
        <translation>対数軸では刺激値を負にできません。</translation>
    </message>
    <message>
        <source>This is the two-answer method of Appendix 2-4. $μ$ runs from {mu_min} to {mu_max}, and $σ$ from {sigma_min} to {sigma_max}. The uniform prior gives each of the {count} points the same probability.</source>
        <translation>附録 2-4 の 2件法の計算です。$μ$ は {mu_min} から {mu_max} まで、$σ$ は {sigma_min} から {sigma_max} までの値をとります。事前分布は一様分布で、{count} 個の格子点に同じ確率を与えます。</translation>
    </message>
    <message>
        <source>Multiply the likelihood by the prior, and divide by the sum of that product over the grid. The numbers are those of the most probable point, {point}.</source>
        <translation>尤度に事前確率を掛け、その積の全格子点での和で割ります。数値は、事後確率が最大の点（{point}）のものです。</translation>
    </message>
    <message>
        <source>Level $x_[i]$ has $G_[i]$ answers “{greater}” and $L_[i]$ answers “{less}”, and there are $M = {count}$ levels. The curve gives “{greater}” the probability $Ψ_[i]$. The numbers are those of the most probable point, {point}.</source>
        <translation>$M = {count}$ 個の刺激値 $x_[i]$ のそれぞれで、「{greater}」の度数を $G_[i]$、「{less}」の度数を $L_[i]$ とします。$Ψ_[i]$ は、精神測定関数が与える「{greater}」の確率です。数値は、事後確率が最大の点（{point}）のものです。</translation>
    </message>
    <message>
        <source>Summing over $σ$ gives the marginal posterior of $μ$. For $p = α/2$ and $p = 1 − α/2$, find the row $h$ where its running sum $C$ reaches $p$, and take a weighted mean of that point and the one before. The same goes for $σ$. Here $α = {alpha}$, for a {level} interval.</source>
        <translation>$σ$ について和をとると、$μ$ の事後分布が得られます。$p = α/2$ と $p = 1 − α/2$ のそれぞれで、累積確率 $C$ が $p$ に達する行 $h$ を探し、その点と一つ前の点の加重平均を端点とします。$σ$ も同じ手順です。ここでは {level} 確信区間なので、$α = {alpha}$ です。</translation>
    </message>
    <message>
        <source>The appendix writes $h_[p]$ for $h$, and calls the level $α$ where its endpoints imply $1 − α$.</source>
        <translation>附録では $h$ を $h_[p]$ と書いています。また区間の確率を $α$ としていますが、端点の式に対応するのは $1 − α$ です。</translation>
    </message>
    <message>
        <source>The endpoint of {symbol} at {p}</source>
        <translation>{symbol} の端点（{p}）</translation>
    </message>
    <message>
        <source>Your model has parameters that the textbook&apos;s lacks, and the likelihood is averaged over those that are estimated. For the product level by level, choose the task “{task}”, with γ, λ and η at 0.</source>
        <translation>このモデルには教科書にないパラメタがあり、そのうち推定するものについて尤度を平均しています。刺激値ごとの積を見るには、課題を「{task}」にし、γ、λ、η を 0 にします。</translation>
    </message>
    <message>
        <source>The constant $K$ cancels in the next step. The textbook writes $P(μ, σ)$ for $Ψ_[i]$ too.</source>
        <translation>定数 $K$ は次の段階で約分されます。教科書では $Ψ_[i]$ も $P(μ, σ)$ と書かれています。</translation>
    </message>
    <message>
        <source>Each estimate is a mean of the posterior.</source>
        <translation>事後分布の平均値を推定値とします。</translation>
    </message>
    <message>
        <source>The first point already holds more than $p$, so it is the endpoint.</source>
        <translation>最初の点の確率がすでに $p$ を超えているため、その点が端点になります。</translation>
    </message>
    <message>
        <source>The running sum first reaches $p$ at $h = {h}$.</source>
        <translation>累積確率が初めて $p$ に達するのは $h = {h}$ です。</translation>
    </message>
    <message>
        <source>To use a grid of your own, choose Textbook under “Grid and prior”.</source>
        <translation>格子を指定するには、「格子と事前分布」で「教科書」を選びます。</translation>
    </message>
    <message>
        <source>The levels $x$, $μ$ and $σ$ are in $log_[10]$ units.</source>
        <translation>刺激値 $x$、$μ$、$σ$ の単位は $log_[10]$ です。</translation>
    </message>
    <message>
        <source>Trials at level 0 say nothing about $μ$ or $σ$ on a log axis, and are excluded.</source>
        <translation>対数軸では、刺激値 0 の試行は $μ$ と $σ$ の情報をもたないため、除いています。</translation>
    </message>
    <message>
        <source>The levels are listed only when there are at most {count}.</source>
        <translation>刺激値ごとの表は、{count} 行以下のときに表示します。</translation>
    </message>
    <message>
        <source>The window uses the prior that you chose and this page does not, so their results differ.</source>
        <translation>選択した事前分布は、メイン画面では使われますが、このページでは使われません。そのため結果が異なります。</translation>
    </message>
    <message>
        <source>This even grid was chosen to hold your posterior. The window&apos;s automatic grid is finer, so its endpoints differ by about half a step.</source>
        <translation>この等間隔の格子は、事後分布が収まるように選んだものです。メイン画面の自動の格子はより細かいため、端点は刻み幅の半分ほど異なります。</translation>
    </message>
    <message>
        <source>“{column}” is still empty.</source>
        <translation>「{column}」がまだ空欄です。</translation>
    </message>
    <message>
        <source>A conclusion depends on {names}. Without them, “{effect}” for {measure} is {value}.</source>
        <translation>{names} を含めるかどうかで結論が変わります。除くと、{measure}の「{effect}」は {value} になります。</translation>
    </message>
    <message>
        <source>{percent}% threshold</source>
        <translation>{percent}% 閾値</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窓の幅</translation>
    </message>
    <message>
        <source>In a posterior predictive check of each function&apos;s deviance, {poor} of {count} fitted poorly (p &lt; .05 after Bonferroni correction).</source>
        <translation>各関数の逸脱度による事後予測チェックでは、{count} 本中 {poor} 本の当てはまりが悪かった（Bonferroni 補正後 p &lt; .05）。</translation>
    </message>
    <message>
        <source>The factor {factor} ({levels}) varied between participants.</source>
        <translation>要因 {factor}（{levels}）は参加者間要因であった。</translation>
    </message>
    <message>
        <source>The posterior was sampled by Gibbs and Metropolis steps on tabulated likelihoods, with a fixed seed ({chains} chains, {draws} draws after warm-up). The effective sample size was at least {effective} for the cell means and {effective_sds} for the SDs, and nested R-hat (Margossian et al., 2024) was at most {r_hat}.</source>
        <translation>事後分布は、格子上で計算した尤度に基づくギブス法とメトロポリス法により、乱数の種を固定してサンプリングした（{chains} チェーン、ウォームアップ後 {draws} サンプル）。有効サンプルサイズはセル平均で {effective} 以上、標準偏差で {effective_sds} 以上、nested R-hat（Margossian et al., 2024）は {r_hat} 以下であった。</translation>
    </message>
    <message>
        <source>The factor {factor} ({levels}) varied within participants.</source>
        <translation>要因 {factor}（{levels}）は参加者内要因であった。</translation>
    </message>
    <message>
        <source>For inference about the group, the data of {people} participants ({curves} psychometric functions, {trials} trials) were analysed together in a Bayesian hierarchical model.</source>
        <translation>集団についての推測のため、参加者 {people} 名のデータ（精神測定関数 {curves} 本、{trials} 試行）を階層ベイズモデルで同時に分析した。</translation>
    </message>
    <message>
        <source>μ, ln σ and ln C</source>
        <translation>μ、ln σ、ln C</translation>
    </message>
    <message>
        <source>μ and ln σ</source>
        <translation>μ と ln σ</translation>
    </message>
    <message>
        <source>Each of {symbols} was the sum of a mean for the cell of the design and a normally distributed effect of the participant.</source>
        <translation>{symbols} はそれぞれ、実験計画のセルごとの平均と、正規分布に従う参加者の効果との和とした。</translation>
    </message>
    <message>
        <source>No function was dropped for being poorly determined by its own data.</source>
        <translation>単独のデータでは十分に定まらない関数も除外しなかった。</translation>
    </message>
    <message>
        <source>For {symbol}, each cell&apos;s mean had a normal prior (mean {mean}, SD {sd}), and each random effect&apos;s SD a half-normal prior (scale {scale}).</source>
        <translation>{symbol} については、各セルの平均の事前分布を正規分布（平均 {mean}、標準偏差 {sd}）、各変量効果の標準偏差の事前分布を半正規分布（尺度 {scale}）とした。</translation>
    </message>
    <message>
        <source>These took the place of the priors of single functions.</source>
        <translation>これらを個々の関数の事前分布の代わりに用いた。</translation>
    </message>
    <message>
        <source>These cells had no data: {cells}.</source>
        <translation>次のセルにはデータがなかった: {cells}。</translation>
    </message>
    <message>
        <source>Functions that ran opposite to the others, and were fitted so: {count}.</source>
        <translation>ほかと向きが逆であった {count} 本の関数は、その向きで当てはめた。</translation>
    </message>
    <message>
        <source>They were in log₁₀ units of the stimulus.</source>
        <translation>これらの単位は刺激値の常用対数である。</translation>
    </message>
    <message>
        <source>Participants also differed at random in the effects of {terms}.</source>
        <translation>{terms} の効果にも参加者ごとの変量効果を仮定した。</translation>
    </message>
    <message>
        <source>Each function had its own {rates}, integrated out numerically.</source>
        <translation>{rates} は関数ごとのパラメータとし、数値積分により周辺化した。</translation>
    </message>
    <message>
        <source>They depended only on the stimulus levels.</source>
        <translation>これらの事前分布は刺激値のみから定めた。</translation>
    </message>
    <message>
        <source>This fell short of the criteria for convergence.</source>
        <translation>これは収束の基準を満たさなかった。</translation>
    </message>
    <message>
        <source>A contrast is averaged equally over those levels of the other factors that have its cells.</source>
        <translation>対比は、必要なセルがそろっているほかの要因の水準について、等しい重みで平均した。</translation>
    </message>
    <message>
        <source>A cell&apos;s threshold uses the mean asymptotes of its functions.</source>
        <translation>各セルの閾値には、そのセルの関数の漸近値の平均を用いた。</translation>
    </message>
    <message>
        <source>reason: “{reason}”</source>
        <translation>理由: {reason}</translation>
    </message>
    <message>
        <source>no reason was recorded</source>
        <translation>理由の記録なし</translation>
    </message>
    <message>
        <source>Sampling did not settle ({draws} effective draws, R-hat {r_hat}), so these figures are not stable. Do not report them. Look for curves that do not fit.</source>
        <translation>サンプリングが収束しなかったため（有効サンプルサイズ {draws}、R-hat {r_hat}）、これらの数値は安定していません。報告には使わず、当てはまりの悪い曲線がないか確かめてください。</translation>
    </message>
    <message>
        <source>{count} participants are too few in this design for the data to outweigh the prior on how much people differ. The widths of the intervals depend on that prior.</source>
        <translation>この計画では参加者 {count} 人は少なく、個人差の大きさについてはデータが事前分布を上回りません。区間の幅はその事前分布に左右されます。</translation>
    </message>
    <message>
        <source>The data do not determine every measure in: {cells}. What depends on those is not shown.</source>
        <translation>次のセルには、データから定まらない指標があります: {cells}。それに依存する結果は表示しません。</translation>
    </message>
    <message>
        <source>Edit labels</source>
        <translation>ラベルを編集</translation>
    </message>
    <message>
        <source>These factors change only together with another, so their effects cannot be told apart: {factors}. Remove one that is not a condition.</source>
        <translation>次の要因はほかの要因と常に一緒に変わるため、効果を区別できません: {factors}。実験条件でない要因を削除してください。</translation>
    </message>
    <message>
        <source>Some curves have no level of {factors}, and take no part in its contrasts.</source>
        <translation>{factors} の水準がない曲線があります。それらはこの要因の対比には使いません。</translation>
    </message>
    <message>
        <source>Curves of {names} run the opposite way, and were fitted that way. Were the keys swapped?</source>
        <translation>{names} の曲線は向きが逆なので、その向きで当てはめました。キーの割り当てが逆ではありませんか。</translation>
    </message>
    <message>
        <source>Curves of {names} run the opposite way, which distorts the group&apos;s. Were the keys swapped?</source>
        <translation>{names} の曲線は向きが逆で、集団の曲線をゆがめています。キーの割り当てが逆ではありませんか。</translation>
    </message>
    <message>
        <source>The answers of participant {name} barely follow the level, and are included.</source>
        <translation>参加者 {name} の反応は刺激値にほとんど従っていませんが、分析には含めています。</translation>
    </message>
    <message>
        <source>Participant {name} is far from the rest ({measure}), and is included. Check their data.</source>
        <translation>参加者 {name} はほかの人から大きく離れていますが（{measure}）、分析には含めています。データを確かめてください。</translation>
    </message>
    <message>
        <source>The curves rise in some cells, and fall in: {cells}.</source>
        <translation>曲線が上昇するセルと下降するセルがあります。下降するセル: {cells}。</translation>
    </message>
    <message>
        <source>Answers barely follow the level</source>
        <translation>反応が刺激値にほとんど従っていない</translation>
    </message>
    <message>
        <source>Far from the rest ({measure})</source>
        <translation>ほかの参加者から大きく離れている: {measure}</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>要因</translation>
    </message>
    <message>
        <source>First</source>
        <translation>一つ目</translation>
    </message>
    <message>
        <source>Second</source>
        <translation>二つ目</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>尺度</translation>
    </message>
    <message>
        <source>Own contrasts</source>
        <translation>個人の対比</translation>
    </message>
    <message>
        <source>Contrast</source>
        <translation>対比</translation>
    </message>
    <message>
        <source>Participants</source>
        <translation>参加者</translation>
    </message>
    <message>
        <source>The factors make {count} cells; the limit is {limit}. Remove a factor that is not a condition.</source>
        <translation>要因の組み合わせが {count} セルになります。上限は {limit} です。実験条件でない要因を削除してください。</translation>
    </message>
    <message>
        <source>Between participants</source>
        <translation>参加者間</translation>
    </message>
    <message>
        <source>Group cells</source>
        <translation>集団のセル</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差</translation>
    </message>
    <message>
        <source>Trend</source>
        <translation>傾向</translation>
    </message>
    <message>
        <source>Interaction</source>
        <translation>交互作用</translation>
    </message>
    <message>
        <source>Contrast at one level</source>
        <translation>水準ごとの対比</translation>
    </message>
    <message>
        <source>Group contrasts</source>
        <translation>集団の対比</translation>
    </message>
    <message>
        <source>In the effect of {factors}</source>
        <translation>{factors} の効果の個人差</translation>
    </message>
    <message>
        <source>Variation</source>
        <translation>ばらつき</translation>
    </message>
    <message>
        <source>How much people differ</source>
        <translation>個人差の大きさ</translation>
    </message>
    <message>
        <source>Alone</source>
        <translation>単独</translation>
    </message>
    <message>
        <source>Shrunk</source>
        <translation>縮小推定</translation>
    </message>
    <message>
        <source>Each participant</source>
        <translation>参加者ごと</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>Other factor</source>
        <translation>もう一方の要因</translation>
    </message>
    <message>
        <source>Other first</source>
        <translation>もう一方の第 1 水準</translation>
    </message>
    <message>
        <source>Other second</source>
        <translation>もう一方の第 2 水準</translation>
    </message>
    <message>
        <source>SD as a factor</source>
        <translation>SD（倍率）</translation>
    </message>
    <message>
        <source>{factor}: {second} vs {first}</source>
        <translation>{factor}: {second} 対 {first}</translation>
    </message>
    <message>
        <source>probability of a decrease {p}</source>
        <translation>減少する確率 {p}</translation>
    </message>
    <message>
        <source>Changing {factor} from {first} to {second}</source>
        <translation>{factor} を {first} から {second} に</translation>
    </message>
    <message>
        <source>{change} has no clear effect on the {measure}: {size} ({chance}).</source>
        <translation>{change}変えても、{measure}に明確な変化は見られない（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} does not clearly differ for {second} and {first} ({factor}): {size} ({chance}).</source>
        <translation>{factor} が {second} の場合の{measure}は、{first} の場合と明確には異ならない（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} shows no clear trend with {factor}: {size} for each unit ({chance}).</source>
        <translation>{measure}には {factor} に伴う明確な傾向は見られない（1 単位あたりの{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The effect of {factor} ({first} to {second}) on the {measure}</source>
        <translation>{factor}（{first} から {second}）が{measure}に及ぼす効果</translation>
    </message>
    <message>
        <source>{effect} does not clearly change from {other} {before} to {after}: {size} ({chance}).</source>
        <translation>{effect}は、{other} が {before} の場合と {after} の場合とで明確には異ならない（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>All participants</source>
        <translation>全参加者</translation>
    </message>
    <message>
        <source>{factor}: trend per unit</source>
        <translation>{factor}: 1 単位あたりの傾向</translation>
    </message>
    <message>
        <source>{contrast}, at {factor} {level}</source>
        <translation>{contrast}（{factor} {level} のとき）</translation>
    </message>
    <message>
        <source>This rests only on {cells} (n = {count}).</source>
        <translation>これは {cells} のみに基づく（n = {count}）。</translation>
    </message>
    <message>
        <source>The group&apos;s {measure} is {value}.</source>
        <translation>集団の{measure}は {value} である。</translation>
    </message>
    <message>
        <source>The data do not determine the {measure} well enough to judge “{effect}”.</source>
        <translation>{measure}がデータから十分に定まらないため、「{effect}」は判断できない。</translation>
    </message>
    <message>
        <source>a ratio of {value}</source>
        <translation>比 {value}</translation>
    </message>
    <message>
        <source>a difference of {value}</source>
        <translation>差 {value}</translation>
    </message>
    <message>
        <source>probability of an increase {p}</source>
        <translation>増加する確率 {p}</translation>
    </message>
    <message>
        <source>{change} raises the {measure} by a factor of {value} ({chance}).</source>
        <translation>{change}変えると、{measure}は {value} 倍に増加する（{chance}）。</translation>
    </message>
    <message>
        <source>{change} raises the {measure} by {value} ({chance}).</source>
        <translation>{change}変えると、{measure}は {value} 増加する（{chance}）。</translation>
    </message>
    <message>
        <source>{change} lowers the {measure} to {value} times what it was ({chance}).</source>
        <translation>{change}変えると、{measure}は {value} 倍に減少する（{chance}）。</translation>
    </message>
    <message>
        <source>{change} lowers the {measure} by {value} ({chance}).</source>
        <translation>{change}変えると、{measure}は {value} 減少する（{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} is higher for {second} than for {first} ({factor}): {size} ({chance}).</source>
        <translation>{factor} が {second} の場合の{measure}は、{first} の場合より大きい（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} is lower for {second} than for {first} ({factor}): {size} ({chance}).</source>
        <translation>{factor} が {second} の場合の{measure}は、{first} の場合より小さい（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} rises with {factor}: {size} for each unit ({chance}).</source>
        <translation>{measure}は {factor} とともに増加する（1 単位あたりの{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The {measure} falls with {factor}: {size} for each unit ({chance}).</source>
        <translation>{measure}は {factor} とともに減少する（1 単位あたりの{size}、{chance}）。</translation>
    </message>
    <message>
        <source>{effect} changes from {other} {before} to {after}: {size} ({chance}).</source>
        <translation>{effect}は、{other} が {before} の場合と {after} の場合とで異なる（{size}、{chance}）。</translation>
    </message>
    <message>
        <source>The data do not determine the group&apos;s {measure}.</source>
        <translation>集団の{measure}はデータから定まらない。</translation>
    </message>
    <message>
        <source>A factor needs at least two levels to name the participants.</source>
        <translation>参加者として使うには、要因に 2 つ以上の水準が必要です。</translation>
    </message>
    <message>
        <source>Former participant</source>
        <translation>元の参加者</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（なし）</translation>
    </message>
    <message>
        <source>Left out of the group</source>
        <translation>集団から除外した理由</translation>
    </message>
    <message>
        <source>Threshold {percent}%</source>
        <translation>閾値 {percent}%</translation>
    </message>
    <message>
        <source>Comparison (textbook)</source>
        <translation>比較判断（教科書）</translation>
    </message>
    <message>
        <source>Comparison with lapses</source>
        <translation>比較判断（ラプスあり）</translation>
    </message>
    <message>
        <source>Yes/no</source>
        <translation>はい／いいえ</translation>
    </message>
    <message>
        <source>Forced choice</source>
        <translation>強制選択</translation>
    </message>
    <message>
        <source>Three answers (with “equal”)</source>
        <translation>3件法（「等しい」あり）</translation>
    </message>
    <message>
        <source>Four answers</source>
        <translation>4件法</translation>
    </message>
    <message>
        <source>Simultaneity (same/different)</source>
        <translation>同時性判断（同じ／異なる）</translation>
    </message>
    <message>
        <source>{count}-alternative forced choice</source>
        <translation>{count} 肢強制選択</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>正規</translation>
    </message>
    <message>
        <source>Logistic</source>
        <translation>ロジスティック</translation>
    </message>
    <message>
        <source>Gumbel</source>
        <translation>ガンベル</translation>
    </message>
    <message>
        <source>Reversed Gumbel</source>
        <translation>逆ガンベル</translation>
    </message>
    <message>
        <source>Weibull</source>
        <translation>ワイブル</translation>
    </message>
    <message>
        <source>Proportion “yes”</source>
        <translation>「はい」の割合</translation>
    </message>
    <message>
        <source>Proportion “same”</source>
        <translation>「同じ」の割合</translation>
    </message>
    <message>
        <source>Proportion of answers</source>
        <translation>反応の割合</translation>
    </message>
    <message>
        <source>Proportion correct</source>
        <translation>正答率</translation>
    </message>
    <message>
        <source>Proportion “greater”</source>
        <translation>「大きい」の割合</translation>
    </message>
    <message>
        <source>Midpoint</source>
        <translation>中点</translation>
    </message>
    <message>
        <source>PSS</source>
        <translation>主観的同時点</translation>
    </message>
    <message>
        <source>PSE</source>
        <translation>主観的等価点</translation>
    </message>
    <message>
        <source>JND</source>
        <translation>丁度可知差異</translation>
    </message>
    <message>
        <source>Slope</source>
        <translation>傾き</translation>
    </message>
    <message>
        <source>Weber fraction</source>
        <translation>ウェーバー比</translation>
    </message>
    <message>
        <source>Weibull α</source>
        <translation>ワイブル α</translation>
    </message>
    <message>
        <source>Weibull β</source>
        <translation>ワイブル β</translation>
    </message>
    <message>
        <source>Window from</source>
        <translation>窓の下端</translation>
    </message>
    <message>
        <source>Window to</source>
        <translation>窓の上端</translation>
    </message>
    <message>
        <source>Guess γ</source>
        <translation>推測率 γ</translation>
    </message>
    <message>
        <source>Overdispersion η</source>
        <translation>過分散 η</translation>
    </message>
    <message>
        <source>Greater</source>
        <translation>大きい</translation>
    </message>
    <message>
        <source>Less</source>
        <translation>小さい</translation>
    </message>
    <message>
        <source>Width 5–95%</source>
        <translation>幅 5–95%</translation>
    </message>
    <message>
        <source>Lapse λ</source>
        <translation>ラプス率 λ</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>はい</translation>
    </message>
    <message>
        <source>No</source>
        <translation>いいえ</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>正答</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>誤答</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>同じ</translation>
    </message>
    <message>
        <source>Different</source>
        <translation>異なる</translation>
    </message>
    <message>
        <source>The prior of {symbol} was uniform from {low} to {high}.</source>
        <translation>{symbol} の事前分布は {low} から {high} までの一様分布とした。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was flat up to R, and fell as {symbol}⁻³ beyond.</source>
        <translation>{symbol} の事前分布は R まで平坦で、その先は {symbol}⁻³ に比例して減少するものとした。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was flat within max(R, σ) of m, and fell as |{symbol} − m|⁻³ beyond.</source>
        <translation>{symbol} の事前分布は m から max(R, σ) 以内で平坦で、その先は |{symbol} − m|⁻³ に比例して減少するものとした。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was log-normal, with median {median} and geometric SD {factor}.</source>
        <translation>{symbol} の事前分布は、中央値 {median}、幾何標準偏差 {factor} の対数正規分布とした。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was normal, with mean {mean} and SD {sd}.</source>
        <translation>{symbol} の事前分布は、平均 {mean}、標準偏差 {sd} の正規分布とした。</translation>
    </message>
    <message>
        <source>A log axis needs at least one level above 0.</source>
        <translation>対数軸には 0 より大きい刺激値が一つ以上必要です。</translation>
    </message>
    <message>
        <source>A forced choice has 2 to 100 alternatives.</source>
        <translation>強制選択の選択肢は 2〜100 個です。</translation>
    </message>
    <message>
        <source>With {count} answers, λ must be less than 1/{count}.</source>
        <translation>反応が {count} 種類のとき、λ は 1/{count} 未満にしてください。</translation>
    </message>
    <message>
        <source>γ and λ must add up to less than 1.</source>
        <translation>γ と λ の和は 1 未満にしてください。</translation>
    </message>
    <message>
        <source>The range of σ cannot start below 0.</source>
        <translation>σ の範囲を 0 未満から始めることはできません。</translation>
    </message>
    <message>
        <source>A grid axis has 1 to {limit} steps.</source>
        <translation>格子の分割数は各軸 1〜{limit} です。</translation>
    </message>
    <message>
        <source>The limit of λ must be above 0 and at most 0.5. To have no lapses, fix λ at 0.</source>
        <translation>λ の上限は 0 より大きく 0.5 以下にしてください。ラプスをなくすには λ を 0 に固定します。</translation>
    </message>
    <message>
        <source>The credible level must be between 1% and 99.99%.</source>
        <translation>確信水準は 1%〜99.99% にしてください。</translation>
    </message>
    <message>
        <source>The threshold must be above 0% and below 100%.</source>
        <translation>閾値の水準は 0% より大きく 100% 未満にしてください。</translation>
    </message>
    <message>
        <source>The JND must be at a percentage above 50 and below 100.</source>
        <translation>丁度可知差異の割合は 50 より大きく 100 未満にしてください。</translation>
    </message>
    <message>
        <source>The standard must be above 0.</source>
        <translation>標準刺激の値は 0 より大きくしてください。</translation>
    </message>
    <message>
        <source>{symbol} must be at least 0 and less than 1.</source>
        <translation>{symbol} は 0 以上 1 未満にしてください。</translation>
    </message>
    <message>
        <source>The range of {symbol} must run from a lower to a higher value.</source>
        <translation>{symbol} の範囲は、小さい値から大きい値の順に入力してください。</translation>
    </message>
    <message>
        <source>The prior of μ needs an SD above 0.</source>
        <translation>μ の事前分布の標準偏差は 0 より大きくしてください。</translation>
    </message>
    <message>
        <source>The prior of σ needs a median above 0, and a factor from 1.001 to 100.</source>
        <translation>σ の事前分布は、中央値を 0 より大きく、倍率を 1.001 から 100 にしてください。</translation>
    </message>
    <message>
        <source>A project needs at least one condition.</source>
        <translation>プロジェクトには条件が一つ以上必要です。</translation>
    </message>
    <message>
        <source>Two curves have the same id.</source>
        <translation>同じ ID の曲線が 2 つあります。</translation>
    </message>
    <message>
        <source>The comparison names a condition that does not exist.</source>
        <translation>存在しない条件が比較に指定されています。</translation>
    </message>
    <message>
        <source>Categories that differed only in “{names}” were merged, and their numbers added.</source>
        <translation>「{names}」だけが異なるカテゴリーを統合し、数値を合計しました。</translation>
    </message>
    <message>
        <source>The numbers and judgements of “{removed}” were merged into “{target}”.</source>
        <translation>「{removed}」の数値と判定を「{target}」に統合しました。</translation>
    </message>
    <message>
        <source>“{name}” is now the lowest grade, so it counts as irrelevant.</source>
        <translation>「{name}」が最も低い段階になったため、関連なしとして扱います。</translation>
    </message>
    <message>
        <source>The {count} imported judgements are not a random sample.</source>
        <translation>読み込んだ {count} 件の判定は無作為標本ではありません。</translation>
    </message>
    <message>
        <source>{engine} takes at most {limit} wildcards.</source>
        <translation>{engine} で使えるワイルドカードは {limit} 個までです。</translation>
    </message>
    <message>
        <source>“{name}” is a column of your file. Replace it with a filter of {engine}.</source>
        <translation>「{name}」はファイルの列です。{engine} の絞り込み条件に置き換えてください。</translation>
    </message>
    <message>
        <source>{engine} has no such headings or types, so they are searched as words.</source>
        <translation>{engine} にはこの件名や出版タイプがないため、語として検索します。</translation>
    </message>
    <message>
        <source>{engine} has no tag for just these fields, so the nearest is used.</source>
        <translation>{engine} にはこのフィールドだけを指すタグがないため、最も近いものを使います。</translation>
    </message>
    <message>
        <source>{engine} cannot search this by proximity, so AND is used.</source>
        <translation>{engine} ではこの近接検索ができないため、AND を使います。</translation>
    </message>
    <message>
        <source>{engine} finds these words in either order.</source>
        <translation>{engine} はこれらの語を語順によらず検索します。</translation>
    </message>
    <message>
        <source>{engine} takes at most {limit} terms by default.</source>
        <translation>{engine} の既定では、検索語は {limit} 個までです。</translation>
    </message>
    <message>
        <source>Set these limits with the filters of {engine}; the query leaves them out.</source>
        <translation>この限定は検索式に含めていません。{engine} の絞り込み機能で指定してください。</translation>
    </message>
    <message>
        <source>Headings and types after NOT are left out, since as words they would exclude too much.</source>
        <translation>NOT の後の件名と出版タイプは、語として検索すると除外しすぎるため省きました。</translation>
    </message>
    <message>
        <source>“{name}” has no word that {engine} can search for.</source>
        <translation>「{name}」には {engine} で検索できる語がありません。</translation>
    </message>
    <message>
        <source>{engine} gets a * in place of these wildcards, which may find more.</source>
        <translation>{engine} ではこのワイルドカードを * に置き換えたため、件数が増えることがあります。</translation>
    </message>
    <message>
        <source>{engine} cannot take these wildcards here.</source>
        <translation>{engine} では、ここにこのワイルドカードを使えません。</translation>
    </message>
    <message>
        <source>They are spelled out with the forms in these records.</source>
        <translation>手元のレコードにある語形に展開しました。</translation>
    </message>
    <message>
        <source>No record here shows their forms, so add those yourself.</source>
        <translation>手元のレコードには該当する語形がないため、ご自身で追加してください。</translation>
    </message>
    <message>
        <source>Beside W/n and PRE/n, Scopus adds plurals and other spellings, so it may find more.</source>
        <translation>W/n と PRE/n の前後では Scopus が複数形や別のつづりを加えるため、件数が増えることがあります。</translation>
    </message>
    <message>
        <source>At most {limit} words can come between.</source>
        <translation>間に入る語は {limit} 語までです。</translation>
    </message>
    <message>
        <source>Only the pairs of words that these records have are written out.</source>
        <translation>手元のレコードにある語の組だけを書き出しました。</translation>
    </message>
    <message>
        <source>PubMed searches by proximity only in [ti] and [tiab].</source>
        <translation>PubMed の近接検索は [ti] と [tiab] でのみ使えます。</translation>
    </message>
    <message>
        <source>Some are spelled out with the forms in these records.</source>
        <translation>一部を、手元のレコードにある語形に展開しました。</translation>
    </message>
    <message>
        <source>This query is exact, but a slightly shorter one may exist.</source>
        <translation>この検索式は厳密ですが、もう少し短い式があるかもしれません。</translation>
    </message>
    <message>
        <source>No category is retrieved at this cost.</source>
        <translation>このコストで検索するカテゴリーはありません。</translation>
    </message>
    <message>
        <source>Plain</source>
        <translation>標準</translation>
    </message>
    <message>
        <source>Suggested words only sort these records. In a whole database they would find far more, so enter the base query that found the records.</source>
        <translation>提案された語は、手元のレコードを選り分けるためだけのものです。データベース全体でははるかに多く該当するため、これらのレコードを得た元の検索式を入力してください。</translation>
    </message>
    <message>
        <source>Documents that match no term are retrieved too. Enter the base query that found them all.</source>
        <translation>どの検索語にも一致しない文献も検索の対象です。全体を得たときの元の検索式を入力してください。</translation>
    </message>
    <message>
        <source>As written for {engine}, it adds {added} of these records and loses {lost}.</source>
        <translation>{engine} 用に書き換えたことで、手元のレコードでは {added} 件増え、{lost} 件減ります。</translation>
    </message>
    <message>
        <source>The base query, as translated, misses {count} of these records.</source>
        <translation>変換後の元の検索式では、手元のレコードのうち {count} 件が検索されません。</translation>
    </message>
    <message>
        <source>Nothing is retrieved.</source>
        <translation>何も検索されません。</translation>
    </message>
    <message>
        <source>The base query is left as typed, because it cannot be read.</source>
        <translation>元の検索式は読み取れないため、入力のままにしました。</translation>
    </message>
    <message>
        <source>Clauses</source>
        <translation>節の数</translation>
    </message>
    <message>
        <source>Records found: {count}.</source>
        <translation>検索件数：{count}。</translation>
    </message>
    <message>
        <source>Recall {recall}, precision {precision}.</source>
        <translation>再現率 {recall}、適合率 {precision}。</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>厳密</translation>
    </message>
    <message>
        <source>Shorter</source>
        <translation>短縮</translation>
    </message>
    <message>
        <source>They come from {tool}, where records are seldom read in random order.</source>
        <translation>{tool} の判定であり、無作為な順に読まれたとは考えにくいためです。</translation>
    </message>
    <message>
        <source>Some of them were ranked or picked by hand.</source>
        <translation>順位付けや手作業で選んだものが含まれています。</translation>
    </message>
    <message>
        <source>Nearly all of them are relevant.</source>
        <translation>ほとんどすべてが関連ありです。</translation>
    </message>
    <message>
        <source>Their text differs from that of the other records.</source>
        <translation>ほかのレコードと文章の傾向が異なります。</translation>
    </message>
    <message>
        <source>The imported judgements could be a random sample, and are taken as one. Until that is confirmed, the intervals are widened to allow for a few known papers among them.</source>
        <translation>読み込んだ判定は無作為標本でありうるため、そのように扱います。確認されるまでは、既知の文献が少し混じっている場合に備えて区間を広げます。</translation>
    </message>
    <message>
        <source>Ranked</source>
        <translation>優先度順</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>読み込み</translation>
    </message>
    <message>
        <source>Known paper</source>
        <translation>既知の文献</translation>
    </message>
    <message>
        <source>Skipped, not yet judged</source>
        <translation>後回しで未判定</translation>
    </message>
    <message>
        <source>Reports of included studies</source>
        <translation>採用した研究の報告</translation>
    </message>
    <message>
        <source>Studies included in review</source>
        <translation>レビューに採用した研究</translation>
    </message>
    <message>
        <source>PRISMA 2020 counts</source>
        <translation>PRISMA 2020 の件数</translation>
    </message>
    <message>
        <source>Not yet screened</source>
        <translation>未スクリーニング</translation>
    </message>
    <message>
        <source>Duplicates</source>
        <translation>重複</translation>
    </message>
    <message>
        <source>From screening</source>
        <translation>スクリーニングから</translation>
    </message>
    <message>
        <source>Identified by other methods</source>
        <translation>ほかの方法で特定</translation>
    </message>
    <message>
        <source>Reports sought for retrieval</source>
        <translation>入手を試みた報告</translation>
    </message>
    <message>
        <source>Of which</source>
        <translation>内訳</translation>
    </message>
    <message>
        <source>No reason given</source>
        <translation>理由の記載なし</translation>
    </message>
    <message>
        <source>“{text}” needs a reason and then a count.</source>
        <translation>「{text}」には、理由に続けて件数を書いてください。</translation>
    </message>
    <message>
        <source>Records identified</source>
        <translation>特定したレコード</translation>
    </message>
    <message>
        <source>Records removed before screening</source>
        <translation>スクリーニング前に除いたレコード</translation>
    </message>
    <message>
        <source>Records screened</source>
        <translation>スクリーニングしたレコード</translation>
    </message>
    <message>
        <source>Records excluded</source>
        <translation>除外したレコード</translation>
    </message>
    <message>
        <source>Reports not retrieved</source>
        <translation>入手できなかった報告</translation>
    </message>
    <message>
        <source>Reports assessed for eligibility</source>
        <translation>適格性を評価した報告</translation>
    </message>
    <message>
        <source>Reports excluded</source>
        <translation>除外した報告</translation>
    </message>
    <message>
        <source>That is too few for c = {cost}, but relevant records may remain.</source>
        <translation>c = {cost} には見合いませんが、関連文献が残っている可能性はあります。</translation>
    </message>
    <message>
        <source>About 1 in {count} of the next records is relevant.</source>
        <translation>この先は、およそ {count} 件に 1 件が関連ありです。</translation>
    </message>
    <message>
        <source>Most of the next records are relevant.</source>
        <translation>この先も、大半が関連ありです。</translation>
    </message>
    <message>
        <source>Not even {recall} can be shown with 95% confidence.</source>
        <translation>信頼度 95% では、{recall} もまだ示せません。</translation>
    </message>
    <message>
        <source>With 95% confidence, you have found at least {recall} of the relevant records in this collection.</source>
        <translation>信頼度 95% で、このコレクションの関連文献の {recall} 以上が見つかっています。</translation>
    </message>
    <message>
        <source>A recall of {recall} is not yet assured.</source>
        <translation>再現率 {recall} はまだ保証されていません。</translation>
    </message>
    <message>
        <source>Too early to say.</source>
        <translation>まだ判断できません。</translation>
    </message>
    <message>
        <source>By an anytime-valid test for sampling without replacement (a mixture of test supermartingales), which assumes a reading order no worse than random, recall within these records was at least {recall} with 95% confidence.</source>
        <translation>読む順序が無作為より悪くないことを仮定した、非復元抽出に対する随時有効な逐次検定（検定優マルチンゲールの混合）により、これらのレコード内の再現率は信頼度 95% で {recall} 以上であった。</translation>
    </message>
    <message>
        <source>Missed records were bounded separately in {count} strata, by time of import, with a Bonferroni correction.</source>
        <translation>見落とし件数の上限は、読み込んだ時期による {count} 個の層ごとに、Bonferroni 補正を用いて求めた。</translation>
    </message>
    <message>
        <source>Skipped records count as missed: {count}.</source>
        <translation>後回しにした {count} 件は見落としとして数えます。</translation>
    </message>
    <message>
        <source>Unread records from later imports: {count}.</source>
        <translation>後から読み込んだレコードのうち {count} 件が未読です。</translation>
    </message>
    <message>
        <source>A recall of {recall} is assured.</source>
        <translation>再現率 {recall} が保証されました。</translation>
    </message>
    <message>
        <source>The estimate starts again after an import.</source>
        <translation>レコードを読み込んだ後は、推定をやり直します。</translation>
    </message>
    <message>
        <source>Irrelevant</source>
        <translation>関連なし</translation>
    </message>
    <message>
        <source>Relevant</source>
        <translation>関連あり</translation>
    </message>
    <message>
        <source>There can be 2 to {limit} grades.</source>
        <translation>関連性の段階は 2〜{limit} 個です。</translation>
    </message>
    <message>
        <source>The cost c must be between 0 and 1,000,000,000.</source>
        <translation>コスト c は 0〜1,000,000,000 にしてください。</translation>
    </message>
    <message>
        <source>A recall is above 0% and at most 100%.</source>
        <translation>再現率は 0% より大きく 100% 以下です。</translation>
    </message>
    <message>
        <source>A grade&apos;s value must be between 0 and 1,000,000.</source>
        <translation>段階の価値は 0〜1,000,000 にしてください。</translation>
    </message>
    <message>
        <source>A table needs at least one classifier.</source>
        <translation>表には分類子が一つ以上必要です。</translation>
    </message>
    <message>
        <source>The table does not have one row for each category.</source>
        <translation>表の行とカテゴリーが対応していません。</translation>
    </message>
    <message>
        <source>The seed or the sample size is out of range.</source>
        <translation>シードまたは標本の大きさが範囲外です。</translation>
    </message>
    <message>
        <source>Enter a count from 0 to {limit}.</source>
        <translation>0〜{limit} の件数を入力してください。</translation>
    </message>
    <message>
        <source>The lowest grade means irrelevant, so its value is 0.</source>
        <translation>最も低い段階は「関連なし」を表すため、価値は 0 です。</translation>
    </message>
    <message>
        <source>The table does not have one cell for each grade.</source>
        <translation>表のセルと関連性の段階が対応していません。</translation>
    </message>
    <message>
        <source>α must be between 0.000001 and 1,000,000.</source>
        <translation>α は 0.000001〜1,000,000 にしてください。</translation>
    </message>
    <message>
        <source>A shorter query has 1 to 20 clauses.</source>
        <translation>短縮した検索式の節は 1〜20 個です。</translation>
    </message>
    <message>
        <source>Partly relevant</source>
        <translation>やや関連あり</translation>
    </message>
    <message>
        <source>Grade {number}</source>
        <translation>段階 {number}</translation>
    </message>
    <message>
        <source>Waits for line {number}.</source>
        <translation>{number} 行目の修正待ちです。</translation>
    </message>
    <message>
        <source>The last line does not use this one.</source>
        <translation>この行は最終行で使われていません。</translation>
    </message>
    <message>
        <source>That needs a strategy that can be read, of at most {limit} blocks.</source>
        <translation>読み取り可能で、ブロックが {limit} 個以下の検索戦略が必要です。</translation>
    </message>
    <message>
        <source>There is no line {number} before this one. To search for a number, put it in quotes.</source>
        <translation>この行より前に {number} 行目がありません。数字を検索するには引用符で囲んでください。</translation>
    </message>
    <message>
        <source>With the lines that it uses filled in, this line is too large.</source>
        <translation>参照先の行を展開すると、この行は大きすぎます。</translation>
    </message>
    <message>
        <source>An earlier line has this number.</source>
        <translation>同じ番号の行が前にあります。</translation>
    </message>
    <message>
        <source>This line has no number. Start it with # if it is a title.</source>
        <translation>この行には番号がありません。見出しなら先頭に # を付けてください。</translation>
    </message>
    <message>
        <source>This is reworded. Line by line keeps your own wording and tags.</source>
        <translation>書き換えた形です。「行ごと」なら入力した表記とタグのままです。</translation>
    </message>
    <message>
        <source>characters in a strategy</source>
        <translation>検索戦略の文字</translation>
    </message>
    <message>
        <source>lines in a strategy</source>
        <translation>検索戦略の行</translation>
    </message>
    <message>
        <source>No word in these records tells the relevant ones from the others.</source>
        <translation>関連のあるレコードを見分けられる語がありません。</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>検索戦略</translation>
    </message>
    <message>
        <source>{part} of {whole}</source>
        <translation>{whole} 件中 {part} 件</translation>
    </message>
    <message>
        <source>What the strategy finds</source>
        <translation>検索戦略の結果</translation>
    </message>
    <message>
        <source>No effect</source>
        <translation>影響なし</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>残す</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>外す</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>ブロック</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>If dropped</source>
        <translation>外した場合</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>ブロック</translation>
    </message>
    <message>
        <source>Missed records</source>
        <translation>検索漏れのレコード</translation>
    </message>
    <message>
        <source>Not testable</source>
        <translation>検証不可</translation>
    </message>
    <message>
        <source>No hits</source>
        <translation>該当なし</translation>
    </message>
    <message>
        <source>Terms</source>
        <translation>検索語</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候補</translation>
    </message>
    <message>
        <source>Line {number}: {problem}</source>
        <translation>{number} 行目：{problem}</translation>
    </message>
    <message>
        <source>Keep and Drop use c = {cost}, which the recall target of the Categories page chose. Type a cost to replace it.</source>
        <translation>「残す」「外す」は、カテゴリーのページの目標再現率から決まった c = {cost} に基づきます。コストを入力すると置き換わります。</translation>
    </message>
    <message>
        <source>The strategy was fitted to the judgements. So that they do not flatter it, its recall counts as missed the sampled records that it found only by that fitting ({count}). New judgements count in full.</source>
        <translation>この検索戦略は判定結果に合わせて作られています。過大評価を避けるため、合わせたことで初めて検索された標本のレコード（{count} 件）は、再現率では検索漏れとして数えます。今後の判定はそのまま反映されます。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>該当数</translation>
    </message>
    <message>
        <source>Records retrieved</source>
        <translation>検索する件数</translation>
    </message>
    <message>
        <source>Known relevant found</source>
        <translation>既知の関連文献の捕捉</translation>
    </message>
    <message>
        <source>Recall, estimated from the random sample</source>
        <translation>再現率（無作為標本からの推定）</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95% 確信区間</translation>
    </message>
    <message>
        <source>Unclear</source>
        <translation>不明</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>レコード</translation>
    </message>
    <message>
        <source>Lost at line</source>
        <translation>漏れる行</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>タイトル</translation>
    </message>
    <message>
        <source>Term</source>
        <translation>検索語</translation>
    </message>
    <message>
        <source>Only by it</source>
        <translation>この語のみ</translation>
    </message>
    <message>
        <source>Other lines that cannot be read: {numbers}.</source>
        <translation>ほかに読み取れない行：{numbers}。</translation>
    </message>
    <message>
        <source>Recall and precision need a random sample of judged records.</source>
        <translation>再現率と適合率には、判定済みの無作為標本が必要です。</translation>
    </message>
    <message>
        <source>Suggestions need at least {count} relevant and {count} irrelevant judged records.</source>
        <translation>提案には、関連あり {count} 件と関連なし {count} 件以上の判定が必要です。</translation>
    </message>
    <message>
        <source>* Retrieved although P(≥ c) is low: the ratio is probably below c, but it may be far above, and that chance outweighs the wasted reading.</source>
        <translation>* P(≥ c) は低いものの検索します。比はおそらく c 未満ですが、大きく上回る可能性もあり、その見込みが無駄に読む手間を上回ります。</translation>
    </message>
    <message>
        <source>Estimate lapse rate</source>
        <translation>ラプス率を推定する</translation>
    </message>
    <message>
        <source>Swap responses and use this task</source>
        <translation>反応を入れ替えてこの課題にする</translation>
    </message>
    <message>
        <source>Use all responses</source>
        <translation>すべての反応を使う</translation>
    </message>
    <message>
        <source>Sigmoid comparison</source>
        <translation>関数形の比較</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>関数形</translation>
    </message>
    <message>
        <source>Credibly larger</source>
        <translation>明確に大きい</translation>
    </message>
    <message>
        <source>Credibly smaller</source>
        <translation>明確に小さい</translation>
    </message>
    <message>
        <source>Effect prevalence</source>
        <translation>効果を示す人数</translation>
    </message>
    <message>
        <source>Swap responses</source>
        <translation>反応を入れ替える</translation>
    </message>
    <message>
        <source>Exclude {name}</source>
        <translation>{name} を除外</translation>
    </message>
    <message>
        <source>None of the terms</source>
        <translation>どの語も含まない</translation>
    </message>
    <message>
        <source>{cell} counts as 0.</source>
        <translation>{cell} は 0 として扱います。</translation>
    </message>
    <message>
        <source>Relevant records in the random sample: {count}. Judge more of it.</source>
        <translation>無作為標本の関連文献は {count} 件です。もっと判定してください。</translation>
    </message>
    <message>
        <source>Decisions, recall and precision need a random sample. Until there is one, only counts are shown.</source>
        <translation>決定・再現率・適合率には無作為標本が必要です。それまでは件数だけを表示します。</translation>
    </message>
    <message>
        <source>Other cells with mistakes: {count}.</source>
        <translation>ほかに誤りのあるセル: {count}。</translation>
    </message>
    <message>
        <source>Import records exported from a database to begin.</source>
        <translation>まず、データベースから書き出したレコードを読み込んでください。</translation>
    </message>
    <message>
        <source>Add a search term, or have terms suggested from the judgements.</source>
        <translation>検索語を追加するか、判定をもとに提案させてください。</translation>
    </message>
    <message>
        <source>Were the {count} imported judgements drawn at random, with no known papers added? Only then can they give recall and precision.</source>
        <translation>読み込んだ {count} 件の判定は、既知の文献を加えずに無作為に抽出したものですか。その場合に限り、再現率と適合率を求められます。</translation>
    </message>
    <message>
        <source>If not, they still teach the ranking and the suggested terms.</source>
        <translation>そうでなくても、順位付けと検索語の提案には使われます。</translation>
    </message>
    <message>
        <source>The table is empty. Type or paste numbers into it, or open a table from a file.</source>
        <translation>表が空です。数値を入力するか貼り付けるか、ファイルから表を読み込んでください。</translation>
    </message>
    <message>
        <source>θ adds up to {total}, not 1. The decisions hold, since only ratios matter.</source>
        <translation>θ の合計が 1 ではなく {total} です。比だけで決まるため、決定はそのまま使えます。</translation>
    </message>
    <message>
        <source>At this cost, the classifiers do no better than reading everything.</source>
        <translation>このコストでは、分類子を使っても、すべて読む場合より良くなりません。</translation>
    </message>
    <message>
        <source>At this cost, the classifiers do no better than reading nothing.</source>
        <translation>このコストでは、分類子を使っても、何も読まない場合より良くなりません。</translation>
    </message>
    <message>
        <source>Judge more</source>
        <translation>さらに判定</translation>
    </message>
    <message>
        <source>Judge a sample</source>
        <translation>標本を判定</translation>
    </message>
    <message>
        <source>No document has the lowest grade, which is the one that means irrelevant.</source>
        <translation>最も低い段階（関連なし）の文献がありません。</translation>
    </message>
    <message>
        <source>Yes, at random</source>
        <translation>はい、無作為です</translation>
    </message>
    <message>
        <source>No, or not sure</source>
        <translation>いいえ・不明</translation>
    </message>
    <message>
        <source>Term {number} is left out.</source>
        <translation>検索語 {number} を除いています。</translation>
    </message>
    <message>
        <source>Added hits</source>
        <translation>追加件数</translation>
    </message>
    <message>
        <source>Known relevant</source>
        <translation>既知の関連</translation>
    </message>
    <message>
        <source>Expected relevant</source>
        <translation>関連の期待数</translation>
    </message>
    <message>
        <source>c = {cost} keeps the target with 90% probability, for reading {share} of the documents.</source>
        <translation>c = {cost} なら、文献の {share} を読んで、90% の確率で目標を保てます。</translation>
    </message>
    <message>
        <source>Pooled</source>
        <translation>部分プーリング</translation>
    </message>
    <message>
        <source>Dirichlet</source>
        <translation>ディリクレ</translation>
    </message>
    <message>
        <source>Proportions (textbook)</source>
        <translation>標本比率（教科書）</translation>
    </message>
    <message>
        <source>No evidence</source>
        <translation>根拠なし</translation>
    </message>
    <message>
        <source>Sample ratio</source>
        <translation>標本比</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>決定</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>カテゴリー</translation>
    </message>
    <message>
        <source>Judged relevant</source>
        <translation>関連ありと判定</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>度数</translation>
    </message>
    <message>
        <source>The target applies once there is a sample with relevant documents.</source>
        <translation>目標は、関連文献を含む標本ができてから適用されます。</translation>
    </message>
    <message>
        <source>No cost keeps that recall, since some categories have no evidence.</source>
        <translation>根拠のないカテゴリーがあるため、どのコストでもその再現率は保てません。</translation>
    </message>
    <message>
        <source>c = {cost} reaches the target, for reading {share} of the documents.</source>
        <translation>c = {cost} なら、文献の {share} を読んで目標に達します。</translation>
    </message>
    <message>
        <source>Summary (cross-validated)</source>
        <translation>要約（交差検証）</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>要約</translation>
    </message>
    <message>
        <source>Has</source>
        <translation>含む語</translation>
    </message>
    <message>
        <source>In the random sample</source>
        <translation>無作為標本に含まれる</translation>
    </message>
    <message>
        <source>About {count} more random judgements may cut that to {share}.</source>
        <translation>あと約 {count} 件を無作為に判定すれば、{share} まで減らせる見込みです。</translation>
    </message>
    <message>
        <source>Share retrieved</source>
        <translation>検索する割合</translation>
    </message>
    <message>
        <source>Expected loss</source>
        <translation>期待損失</translation>
    </message>
    <message>
        <source>Loss if you read all</source>
        <translation>すべて読む損失</translation>
    </message>
    <message>
        <source>Loss if you read none</source>
        <translation>何も読まない損失</translation>
    </message>
    <message>
        <source>More judgements alone would not let less be read. Try other terms, or screening.</source>
        <translation>判定を増やすだけでは、読む量は減りません。別の検索語か、スクリーニングを試してください。</translation>
    </message>
    <message>
        <source>Known found</source>
        <translation>既知の捕捉</translation>
    </message>
    <message>
        <source>Relevance grades</source>
        <translation>関連性の段階</translation>
    </message>
    <message>
        <source>○ means that the category has the classifier, and × that it does not.</source>
        <translation>○ は分類子に該当、× は非該当を表します。</translation>
    </message>
    <message>
        <source>Sampling distribution</source>
        <translation>標本の確率分布</translation>
    </message>
    <message>
        <source>Decision rule: each category&apos;s ratio against $c$</source>
        <translation>検索基準：各カテゴリーの比と $c$</translation>
    </message>
    <message>
        <source>There are no counts to work with yet.</source>
        <translation>計算に使える度数がまだありません。</translation>
    </message>
    <message>
        <source>Only the {count} largest categories are shown.</source>
        <translation>大きい順に {count} 個のカテゴリーだけを示します。</translation>
    </message>
    <message>
        <source>To evaluate it, also type a sample under “Sample counts r”.</source>
        <translation>値を求めるには、「標本の件数 r」に標本も入力します。</translation>
    </message>
    <message>
        <source>Each $θ$ was first divided by their sum, ${total}$.</source>
        <translation>各 $θ$ は、合計 ${total}$ で割ってから使っています。</translation>
    </message>
    <message>
        <source>The probability is $0$ because the sample has a document of ${name}$, whose $θ$ is $0$.</source>
        <translation>$θ$ が $0$ である ${name}$ の文献が標本に含まれるため、確率は $0$ です。</translation>
    </message>
    <message>
        <source>Where $P(S_[i]) = 0$, the estimated shares of the grades within $S_[i]$ replace $θ$.</source>
        <translation>$P(S_[i]) = 0$ のカテゴリーでは、$θ$ の代わりに、$S_[i]$ の中での各段階の割合の推定値を使います。</translation>
    </message>
    <message>
        <source>if $s$ has the classifier $I_[j]$, and otherwise $0$</source>
        <translation>$s$ が分類子 $I_[j]$ に該当するとき（非該当なら $0$）</translation>
    </message>
    <message>
        <source>for example, is category $i = {category}$</source>
        <translation>この例はカテゴリー $i = {category}$</translation>
    </message>
    <message>
        <source>for example, is a document of ${name}$</source>
        <translation>この例は ${name}$ の文献</translation>
    </message>
    <message>
        <source>$r$ is what the project holds under “Sample counts r”.</source>
        <translation>$r$ は「標本の件数 r」に入力されている値です。</translation>
    </message>
    <message>
        <source>with two grades, $q = 1$</source>
        <translation>関連性が 2 段階（$q = 1$）のとき</translation>
    </message>
    <message>
        <source>retrieve $S_[i]$</source>
        <translation>なら $S_[i]$ を検索する</translation>
    </message>
    <message>
        <source>do not retrieve $S_[i]$</source>
        <translation>なら $S_[i]$ を検索しない</translation>
    </message>
    <message>
        <source>retrieve $S_[i]$ (Kakushin&apos;s extension)</source>
        <translation>なら $S_[i]$ を検索する（Kakushin による拡張）</translation>
    </message>
    <message>
        <source>Screened {read} of {records}; {found} included ({grades}).</source>
        <translation>{records} 件中 {read} 件を判定済み、採用 {found} 件（{grades}）</translation>
    </message>
    <message>
        <source>Screened {read} of {records}; {found} relevant.</source>
        <translation>{records} 件中 {read} 件を判定済み、関連あり {found} 件</translation>
    </message>
    <message>
        <source>Screen {count} more records in priority order.</source>
        <translation>優先度順に、あと {count} 件判定してください。</translation>
    </message>
    <message>
        <source>The expected benefit no longer exceeds the cost.</source>
        <translation>期待利得はもうコストを上回りません。</translation>
    </message>
    <message>
        <source>All records are screened.</source>
        <translation>すべてのレコードを判定しました。</translation>
    </message>
    <message>
        <source>The expected benefit still exceeds the cost.</source>
        <translation>期待利得がまだコストを上回っています。</translation>
    </message>
    <message>
        <source>A suggested term is damaged.</source>
        <translation>提案された検索語のデータが壊れています。</translation>
    </message>
    <message>
        <source>These records have no subject headings, so a heading finds none of them.</source>
        <translation>手元のレコードには件名がないため、件名では 1 件も検索されません。</translation>
    </message>
    <message>
        <source>Narrower headings are not known here, so the database may find more.</source>
        <translation>下位の件名はここでは分からないため、データベースでは件数が増えることがあります。</translation>
    </message>
    <message>
        <source>These records have no subject headings, so their keywords stand in.</source>
        <translation>手元のレコードには件名がないため、キーワードで代用します。</translation>
    </message>
    <message>
        <source>“{limit}” cannot be tested here, so the counts leave it out.</source>
        <translation>「{limit}」はここでは検証できないため、件数には反映していません。</translation>
    </message>
    <message>
        <source>These records do not have this field, so it finds none of them.</source>
        <translation>手元のレコードにはこのフィールドがないため、1 件も検索されません。</translation>
    </message>
    <message>
        <source>Records with no year pass this limit.</source>
        <translation>出版年のないレコードはこの限定を通過します。</translation>
    </message>
    <message>
        <source>These records do not have this field, so all of them pass.</source>
        <translation>手元のレコードにはこのフィールドがないため、すべて通過します。</translation>
    </message>
    <message>
        <source>Column “{name}” is not yes/no: record {record} has “{value}”.</source>
        <translation>列「{name}」は「はい／いいえ」の列ではありません。レコード {record} が「{value}」です。</translation>
    </message>
    <message>
        <source>At character {position}: {context}</source>
        <translation>{position} 文字目: {context}</translation>
    </message>
    <message>
        <source>There is no letter or digit to search for.</source>
        <translation>検索できる文字や数字がありません。</translation>
    </message>
    <message>
        <source>A wildcard must be part of a word in Latin letters.</source>
        <translation>ワイルドカードは欧文の語の一部として使ってください。</translation>
    </message>
    <message>
        <source>A word can have at most {limit} wildcards.</source>
        <translation>1 語に使えるワイルドカードは {limit} 個までです。</translation>
    </message>
    <message>
        <source>A field or proximity cannot be applied to other lines here. Write out their words.</source>
        <translation>ここでは、ほかの行にフィールドや近接演算子を適用できません。語を直接書いてください。</translation>
    </message>
    <message>
        <source>Each side of a proximity operator must be words, or words joined by OR.</source>
        <translation>近接演算子の両側は、語か、OR で結んだ語にしてください。</translation>
    </message>
    <message>
        <source>Both sides of a proximity operator must be in the same fields.</source>
        <translation>近接演算子の両側は同じフィールドにしてください。</translation>
    </message>
    <message>
        <source>Proximity needs two or more words in quotation marks.</source>
        <translation>近接検索には、引用符で囲んだ 2 語以上が必要です。</translation>
    </message>
    <message>
        <source>Only two words can stand before a ~.</source>
        <translation>~ の前に置けるのは 2 語だけです。</translation>
    </message>
    <message>
        <source>A subject heading must be written out in full, with no wildcard.</source>
        <translation>件名はワイルドカードを使わず、完全な形で書いてください。</translation>
    </message>
    <message>
        <source>Give a year, or a first and a last year.</source>
        <translation>年を 1 つ、または最初と最後の年を指定してください。</translation>
    </message>
    <message>
        <source>Put limits that mix AND and OR on lines of their own.</source>
        <translation>AND と OR が混在する限定は、行を分けてください。</translation>
    </message>
    <message>
        <source>A word is missing.</source>
        <translation>語が抜けています。</translation>
    </message>
    <message>
        <source>This field cannot be searched by proximity.</source>
        <translation>このフィールドでは近接検索ができません。</translation>
    </message>
    <message>
        <source>This is not a range of lines.</source>
        <translation>行の範囲になっていません。</translation>
    </message>
    <message>
        <source>This quotation mark or bracket has no partner.</source>
        <translation>この引用符または括弧には対がありません。</translation>
    </message>
    <message>
        <source>characters in a term</source>
        <translation>検索語の文字</translation>
    </message>
    <message>
        <source>This parenthesis is never closed.</source>
        <translation>この括弧が閉じられていません。</translation>
    </message>
    <message>
        <source>The field “{field}” cannot be tested here.</source>
        <translation>フィールド「{field}」はここでは検証できません。</translation>
    </message>
    <message>
        <source>This parenthesis closes nothing.</source>
        <translation>この閉じ括弧に対応する開き括弧がありません。</translation>
    </message>
    <message>
        <source>AND, OR or NOT is missing.</source>
        <translation>AND、OR、NOT のいずれかが抜けています。</translation>
    </message>
    <message>
        <source>PubMed adds synonyms and headings to words with no tag. Here they stand as typed.</source>
        <translation>PubMed はタグのない語に同義語や件名を加えますが、ここでは入力どおりに検索します。</translation>
    </message>
    <message>
        <source>OR is mixed with other operators. Engines order them differently: add parentheses.</source>
        <translation>OR がほかの演算子と混在しています。優先順位はデータベースごとに異なるため、括弧を付けてください。</translation>
    </message>
    <message>
        <source>A term can nest at most {limit} levels deep.</source>
        <translation>検索語の入れ子は {limit} 段までです。</translation>
    </message>
    <message>
        <source>A subject heading ends with /, or with / and MeSH&apos;s two-letter qualifiers.</source>
        <translation>件名の末尾は /、または / と MeSH の 2 文字の副標目にしてください。</translation>
    </message>
    <message>
        <source>PubMed has no wildcard but *. The others are read here as Ovid&apos;s.</source>
        <translation>PubMed のワイルドカードは * だけです。それ以外は Ovid の意味で読み取ります。</translation>
    </message>
    <message>
        <source>The field “{field}” cannot be tested here, and is left out.</source>
        <translation>フィールド「{field}」はここでは検証できないため、除きました。</translation>
    </message>
    <message>
        <source>If this “and” or “or” is part of a heading, put the heading in quotes.</source>
        <translation>この and や or が件名の一部なら、件名を引用符で囲んでください。</translation>
    </message>
    <message>
        <source>Enter a whole number.</source>
        <translation>整数を入力してください。</translation>
    </message>
    <message>
        <source>Proximity of three or more words is only approximated here.</source>
        <translation>3 語以上の近接検索は、ここでは近似です。</translation>
    </message>
    <message>
        <source>Lines can be referred to only in a strategy.</source>
        <translation>行を参照できるのは検索戦略の中だけです。</translation>
    </message>
    <message>
        <source>This is no operator that can be tested here. To search for it, put it in quotes.</source>
        <translation>ここで検証できる演算子ではありません。語として検索するには引用符で囲んでください。</translation>
    </message>
    <message>
        <source>The lower limit must be below the upper one.</source>
        <translation>下限は上限より小さくしてください。</translation>
    </message>
    <message>
        <source>A figure is 40 to 1,000 mm wide.</source>
        <translation>図の幅は40～1,000 mmです。</translation>
    </message>
    <message>
        <source>A figure is 20 to 2,000 mm high.</source>
        <translation>図の高さは20～2,000 mmです。</translation>
    </message>
    <message>
        <source>The font size is 4 to 48 points.</source>
        <translation>文字サイズは4～48ポイントです。</translation>
    </message>
    <message>
        <source>A figure has 1 to {count} panels.</source>
        <translation>1つの図に置けるパネルは1～{count}個です。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進行状況</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Stopped. Faded results are out of date.</source>
        <translation>中止しました。薄く表示された結果は最新ではありません。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>{name} already exists. Replace it?</source>
        <translation>{name} はすでにあります。置き換えますか。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>置き換える</translation>
    </message>
    <message>
        <source>Authors</source>
        <translation>著者</translation>
    </message>
    <message>
        <source>Year</source>
        <translation>年</translation>
    </message>
    <message>
        <source>Journal</source>
        <translation>掲載誌</translation>
    </message>
    <message>
        <source>Volume and pages</source>
        <translation>巻号とページ</translation>
    </message>
    <message>
        <source>Judgement</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Abstract</source>
        <translation>抄録</translation>
    </message>
    <message>
        <source>Pairs</source>
        <translation>重複の組</translation>
    </message>
    <message>
        <source>The two records</source>
        <translation>2 件のレコード</translation>
    </message>
    <message>
        <source>Suggested terms are removed; suggest them again afterwards.</source>
        <translation>提案された検索語は削除されます。統合の後でもう一度提案してください。</translation>
    </message>
    <message>
        <source>Record {number}</source>
        <translation>レコード {number}</translation>
    </message>
    <message>
        <source>Unsure: {title}</source>
        <translation>要確認: {title}</translation>
    </message>
    <message>
        <source>Role of the selected columns</source>
        <translation>選択した列の役割</translation>
    </message>
    <message>
        <source>Select columns by dragging over their headers.</source>
        <translation>見出しをドラッグして列を選択します。</translation>
    </message>
    <message>
        <source>and of all with the same lowest header</source>
        <translation>最下段の見出しが同じ列にも適用</translation>
    </message>
    <message>
        <source>Add a filter</source>
        <translation>絞り込みを追加</translation>
    </message>
    <message>
        <source>Or right-click a value in the preview.</source>
        <translation>プレビューの値を右クリックしても追加できます。</translation>
    </message>
    <message>
        <source>Add to the present curves</source>
        <translation>現在の曲線に追加する</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>読み込み</translation>
    </message>
    <message>
        <source>{names}: check what each column holds.</source>
        <translation>{names}: 各列の内容を確認してください。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>読み込んでいます…</translation>
    </message>
    <message>
        <source>Grades, lowest first: {names}.</source>
        <translation>関連性の段階（低い順）: {names}。</translation>
    </message>
    <message>
        <source>Import a category table</source>
        <translation>カテゴリー表の読み込み</translation>
    </message>
    <message>
        <source>Import counts or trials</source>
        <translation>度数または試行の読み込み</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>選択…</translation>
    </message>
    <message>
        <source>The answers are right or wrong. Under Task, say how many alternatives there were.</source>
        <translation>反応は正答・誤答です。「課題」で選択肢の数を指定してください。</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>課題</translation>
    </message>
    <message>
        <source>It can also be changed after the import.</source>
        <translation>読み込んだ後でも変更できます。</translation>
    </message>
    <message>
        <source>Axis title</source>
        <translation>軸の名前</translation>
    </message>
    <message>
        <source>What the levels are, such as Duration (ms).</source>
        <translation>刺激値の名前と単位です。例: 持続時間 (ms)</translation>
    </message>
    <message>
        <source>For a table that has no column of totals.</source>
        <translation>総数の列がない表に使います。</translation>
    </message>
    <message>
        <source>The header row that names the participants.</source>
        <translation>参加者名が書かれた見出しの行です。</translation>
    </message>
    <message>
        <source>Rarely right: the intervals then ignore how much people differ.</source>
        <translation>区間に個人差が反映されなくなるため、通常は使いません。</translation>
    </message>
    <message>
        <source>Not in the headers</source>
        <translation>見出しにはない</translation>
    </message>
    <message>
        <source>Automatic: {guess}</source>
        <translation>自動: {guess}</translation>
    </message>
    <message>
        <source>(blank)</source>
        <translation>（空欄）</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Tick one value or several.</source>
        <translation>値を1つ以上選びます。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>is one of</source>
        <translation>次のいずれか</translation>
    </message>
    <message>
        <source>is not</source>
        <translation>次の値以外</translation>
    </message>
    <message>
        <source>is between</source>
        <translation>次の範囲内</translation>
    </message>
    <message>
        <source>does not contain</source>
        <translation>次を含まない</translation>
    </message>
    <message>
        <source>is not blank</source>
        <translation>空欄でない</translation>
    </message>
    <message>
        <source>Kind of filter</source>
        <translation>絞り込みの種類</translation>
    </message>
    <message>
        <source>Separate several with semicolons.</source>
        <translation>複数の値はセミコロンで区切ります。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Leave blank for no limit.</source>
        <translation>空欄なら制限しません。</translation>
    </message>
    <message>
        <source>File name</source>
        <translation>ファイル名</translation>
    </message>
    <message>
        <source>File name, part {number}</source>
        <translation>ファイル名の{number}番目</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>プレビュー</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>役割</translation>
    </message>
    <message>
        <source>The last line that holds column names; 0 if there is none.</source>
        <translation>列名がある最後の行です。なければ 0 にします。</translation>
    </message>
    <message>
        <source>A wide sheet may have a row each for participants, conditions and counts.</source>
        <translation>横長の表では、参加者・条件・度数の見出しが1行ずつあることがあります。</translation>
    </message>
    <message>
        <source>Choose another if letters look wrong in the preview.</source>
        <translation>プレビューが文字化けしている場合は、別のものを選びます。</translation>
    </message>
    <message>
        <source>Headers, encoding and decimal mark</source>
        <translation>見出し・文字コード・小数点</translation>
    </message>
    <message>
        <source>{name} (hidden)</source>
        <translation>{name}（非表示）</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>All sheets, as if they were files</source>
        <translation>すべてのシート（1枚を1ファイルとして）</translation>
    </message>
    <message>
        <source>Point: 1,234.5</source>
        <translation>ピリオド: 1,234.5</translation>
    </message>
    <message>
        <source>Comma: 1.234,5</source>
        <translation>コンマ: 1.234,5</translation>
    </message>
    <message>
        <source>Replace a column&apos;s values before they are read, such as + by 1.</source>
        <translation>読み込む前に列の値を置き換えます（例: + を 1 に）。</translation>
    </message>
    <message>
        <source>Choose a column…</source>
        <translation>列を選択…</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>そのまま</translation>
    </message>
    <message>
        <source>Import records</source>
        <translation>レコードの読み込み</translation>
    </message>
    <message>
        <source>Change it if letters in the titles below look wrong.</source>
        <translation>下のタイトルが文字化けしている場合に変更します。</translation>
    </message>
    <message>
        <source>Judgements</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>The column that says which records are relevant.</source>
        <translation>どのレコードが関連するかを示す列です。</translation>
    </message>
    <message>
        <source>Automatic: {name}</source>
        <translation>自動: {name}</translation>
    </message>
    <message>
        <source>Records that were kept despite a problem: {count}.</source>
        <translation>問題があるまま残したレコード: {count} 件。</translation>
    </message>
    <message>
        <source>Duplicates merged: {count}.</source>
        <translation>統合した重複: {count} 件。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>This format names its own fields.</source>
        <translation>この形式では項目がファイルで決まっています。</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Each gets a small panel of its own.</source>
        <translation>それぞれを別の小パネルに描きます。</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>色分け</translation>
    </message>
    <message>
        <source>Each gets a colour and a marker, the same in every panel.</source>
        <translation>それぞれに色とマーカーを割り当てます。どのパネルでも同じです。</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲線</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>すべて表示</translation>
    </message>
    <message>
        <source>Hide all</source>
        <translation>すべて隠す</translation>
    </message>
    <message>
        <source>Hiding a curve here changes no result.</source>
        <translation>ここで曲線を隠しても、結果は変わりません。</translation>
    </message>
    <message>
        <source>Copy sentences that say what the marks are, for the figure&apos;s caption.</source>
        <translation>図のキャプション（点や線の意味）をコピーします。</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>書き出しています…</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>図</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
    <message>
        <source>Panels and axes</source>
        <translation>パネルと軸</translation>
    </message>
    <message>
        <source>A figure is saved in the project as soon as you change it.</source>
        <translation>図は、変更した時点でプロジェクトに保存されます。</translation>
    </message>
    <message>
        <source>New figure</source>
        <translation>新しい図</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>名前を変更</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直す</translation>
    </message>
    <message>
        <source>SVG and PDF keep text as text.</source>
        <translation>SVGとPDFでは、文字が文字のまま残ります。</translation>
    </message>
    <message>
        <source>Resolution (dpi)</source>
        <translation>解像度（dpi）</translation>
    </message>
    <message>
        <source>For PNG and TIFF, and for Copy.</source>
        <translation>PNG、TIFF、コピーに使われます。</translation>
    </message>
    <message>
        <source>One file for each curve</source>
        <translation>曲線ごとに1ファイル</translation>
    </message>
    <message>
        <source>Export a figure of one curve for all the curves, into a folder.</source>
        <translation>1本の曲線の図を、すべての曲線についてフォルダーに書き出します。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Copy caption</source>
        <translation>キャプションをコピー</translation>
    </message>
    <message>
        <source>Remove a saved figure from the project.</source>
        <translation>保存した図をプロジェクトから削除します。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>書き出す…</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>The figure is on the clipboard.</source>
        <translation>図をクリップボードにコピーしました。</translation>
    </message>
    <message>
        <source>Export a figure</source>
        <translation>図の書き出し</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Figures saved: {count}.</source>
        <translation>図を {count} 枚保存しました。</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>{name} を保存しました。</translation>
    </message>
    <message>
        <source>Remove the figure</source>
        <translation>図の削除</translation>
    </message>
    <message>
        <source>Most journals use 85 mm for one column and 170 mm for two.</source>
        <translation>多くの学術誌では、1 段幅が 85 mm、2 段幅が 170 mm です。</translation>
    </message>
    <message>
        <source>One column</source>
        <translation>1段幅</translation>
    </message>
    <message>
        <source>Two columns</source>
        <translation>2段幅</translation>
    </message>
    <message>
        <source>Width (mm)</source>
        <translation>幅（mm）</translation>
    </message>
    <message>
        <source>Height (mm)</source>
        <translation>高さ（mm）</translation>
    </message>
    <message>
        <source>Leave it blank for the height that the panels need.</source>
        <translation>空欄にすると、パネルに合った高さになります。</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>フォント</translation>
    </message>
    <message>
        <source>Automatic is Arial, or the nearest that is installed. Japanese is always supplied.</source>
        <translation>「自動」はArial（なければ最も近いフォント）です。日本語の文字は常に補われます。</translation>
    </message>
    <message>
        <source>Font size (pt)</source>
        <translation>文字サイズ（pt）</translation>
    </message>
    <message>
        <source>Greyscale</source>
        <translation>グレースケール</translation>
    </message>
    <message>
        <source>Markers and dashes tell the curves apart.</source>
        <translation>マーカーと線種で曲線を区別します。</translation>
    </message>
    <message>
        <source>{font} (not installed)</source>
        <translation>{font}（未インストール）</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上へ</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下へ</translation>
    </message>
    <message>
        <source>Above</source>
        <translation>上</translation>
    </message>
    <message>
        <source>Below</source>
        <translation>下</translation>
    </message>
    <message>
        <source>Top left</source>
        <translation>左上</translation>
    </message>
    <message>
        <source>Top right</source>
        <translation>右上</translation>
    </message>
    <message>
        <source>Bottom left</source>
        <translation>左下</translation>
    </message>
    <message>
        <source>Bottom right</source>
        <translation>右下</translation>
    </message>
    <message>
        <source>No legend</source>
        <translation>凡例なし</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>パネル</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>追加</translation>
    </message>
    <message>
        <source>Add a panel.</source>
        <translation>パネルを追加します。</translation>
    </message>
    <message>
        <source>Remove the chosen panel.</source>
        <translation>選んだパネルを削除します。</translation>
    </message>
    <message>
        <source>Axis</source>
        <translation>軸</translation>
    </message>
    <message>
        <source>The axis that the three settings below apply to.</source>
        <translation>下の3つの設定を適用する軸です。</translation>
    </message>
    <message>
        <source>For a panel that shows one curve.</source>
        <translation>1本の曲線を示すパネルで使えます。</translation>
    </message>
    <message>
        <source>For a panel with several measures. Add it twice to give each its own letter.</source>
        <translation>複数の量を示すパネルで使えます。2回追加すると、それぞれに記号が付きます。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>凡例</translation>
    </message>
    <message>
        <source>Leave it blank for the usual title, or type - for none. m^{{2}} gives m², and c_{{0}} gives c₀.</source>
        <translation>空欄にすると標準のタイトル、「-」と入力するとタイトルなしになります。m^{{2}}はm²に、c_{{0}}はc₀になります。</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>範囲</translation>
    </message>
    <message>
        <source>Only an axis of numbers has limits.</source>
        <translation>範囲を指定できるのは数値の軸だけです。</translation>
    </message>
    <message>
        <source>Ticks</source>
        <translation>目盛り</translation>
    </message>
    <message>
        <source>Numbers with spaces between them, such as 0 0.5 1.</source>
        <translation>「0 0.5 1」のように、数値を空白で区切ります。</translation>
    </message>
    <message>
        <source>A figure needs one panel.</source>
        <translation>図には少なくとも1つのパネルが必要です。</translation>
    </message>
    <message>
        <source>Horizontal</source>
        <translation>横軸</translation>
    </message>
    <message>
        <source>Vertical</source>
        <translation>縦軸</translation>
    </message>
    <message>
        <source>Add a panel</source>
        <translation>パネルの追加</translation>
    </message>
    <message>
        <source>Remove a panel</source>
        <translation>パネルの削除</translation>
    </message>
    <message>
        <source>Move a panel</source>
        <translation>パネルの移動</translation>
    </message>
    <message>
        <source>A log axis shows only numbers above 0.</source>
        <translation>対数軸には0より大きい数だけを表示できます。</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>すべて</translation>
    </message>
    <message>
        <source>Drawing…</source>
        <translation>描画しています…</translation>
    </message>
    <message>
        <source>Export figure…</source>
        <translation>図を書き出す…</translation>
    </message>
    <message>
        <source>Copy figure</source>
        <translation>図をコピー</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>拡大を元に戻す</translation>
    </message>
    <message>
        <source>{share} of the peak</source>
        <translation>最大値の {share}</translation>
    </message>
    <message>
        <source>Condition {number}</source>
        <translation>条件 {number}</translation>
    </message>
    <message>
        <source>The participant whose counts and posterior are shown.</source>
        <translation>度数と事後分布を表示する参加者です。</translation>
    </message>
    <message>
        <source>The condition whose counts and posterior are shown.</source>
        <translation>度数と事後分布を表示する条件です。</translation>
    </message>
    <message>
        <source>Previous curve</source>
        <translation>前の曲線</translation>
    </message>
    <message>
        <source>Next curve</source>
        <translation>次の曲線</translation>
    </message>
    <message>
        <source>Add a condition</source>
        <translation>条件を追加</translation>
    </message>
    <message>
        <source>Rename this condition</source>
        <translation>この条件の名前を変更</translation>
    </message>
    <message>
        <source>Remove this condition</source>
        <translation>この条件を削除</translation>
    </message>
    <message>
        <source>Name of the condition</source>
        <translation>条件の名前</translation>
    </message>
    <message>
        <source>Edit counts</source>
        <translation>度数の編集</translation>
    </message>
    <message>
        <source>Insert row</source>
        <translation>行を挿入</translation>
    </message>
    <message>
        <source>Delete rows</source>
        <translation>行を削除</translation>
    </message>
    <message>
        <source>Insert a row above the selected one</source>
        <translation>選択した行の上に行を挿入</translation>
    </message>
    <message>
        <source>Delete the selected rows</source>
        <translation>選択した行を削除</translation>
    </message>
    <message>
        <source>The pasted block does not fit here.</source>
        <translation>貼り付ける範囲がここに収まりません。</translation>
    </message>
    <message>
        <source>{trials} trials. The most informative next level is {level}.</source>
        <translation>{trials} 試行。次に最も情報が得られる刺激値は {level} です。</translation>
    </message>
    <message>
        <source>The data stray from the curve no more than the model expects.</source>
        <translation>データと曲線のずれは、モデルから予想される範囲内です。</translation>
    </message>
    <message>
        <source>The model does not fit, so these numbers may be far off.</source>
        <translation>モデルが当てはまらないため、これらの値は大きく外れているおそれがあります。</translation>
    </message>
    <message>
        <source>The model would rarely give data that stray this far from the curve.</source>
        <translation>このモデルでは、曲線からこれほど離れたデータはめったに得られません。</translation>
    </message>
    <message>
        <source>This p is low, but among {count} curves one so low is no surprise.</source>
        <translation>この p は小さいですが、曲線が {count} 本あれば、この程度の値が出ても不思議ではありません。</translation>
    </message>
    <message>
        <source>This compares two single curves, and says nothing of people in general. For that, see Group.</source>
        <translation>これは 2 本の曲線だけの比較で、人一般について言えることではありません。それには「集団」を見てください。</translation>
    </message>
    <message>
        <source>Data and curves</source>
        <translation>データと曲線</translation>
    </message>
    <message>
        <source>A condition to compare.</source>
        <translation>比較する条件です。</translation>
    </message>
    <message>
        <source>Each participant&apos;s contrasts come from their own curves alone.</source>
        <translation>各参加者の対比は、その人の曲線だけから求めています。</translation>
    </message>
    <message>
        <source>Copy the text for a methods section.</source>
        <translation>論文の方法の節に使う文章をコピーします。</translation>
    </message>
    <message>
        <source>The data do not determine this.</source>
        <translation>データからは定まりません。</translation>
    </message>
    <message>
        <source>Edit participants</source>
        <translation>参加者を編集</translation>
    </message>
    <message>
        <source>Rename a level</source>
        <translation>水準の名前を変更</translation>
    </message>
    <message>
        <source>Name (optional)</source>
        <translation>名前（任意）</translation>
    </message>
    <message>
        <source>Include a participant</source>
        <translation>参加者を含める</translation>
    </message>
    <message>
        <source>Contrasts are later levels against earlier ones.</source>
        <translation>対比では、後の水準を前の水準と比べます。</translation>
    </message>
    <message>
        <source>Type or paste each curve&apos;s participant and levels. With two participants, the Group page appears.</source>
        <translation>各曲線の参加者と水準を入力するか貼り付けます。参加者が 2 人以上になると「集団」ページが現れます。</translation>
    </message>
    <message>
        <source>The factor to edit.</source>
        <translation>編集する要因です。</translation>
    </message>
    <message>
        <source>Add a factor, and then type each curve&apos;s level.</source>
        <translation>要因を追加します。続けて各曲線の水準を入力してください。</translation>
    </message>
    <message>
        <source>Move the level up</source>
        <translation>水準を上へ</translation>
    </message>
    <message>
        <source>Move the level down</source>
        <translation>水準を下へ</translation>
    </message>
    <message>
        <source>Rename this factor</source>
        <translation>この要因の名前を変更</translation>
    </message>
    <message>
        <source>Remove this factor. Its curves are kept.</source>
        <translation>この要因を削除します。曲線は残ります。</translation>
    </message>
    <message>
        <source>Treat this factor&apos;s levels as the participants.</source>
        <translation>この要因の水準を参加者として扱います。</translation>
    </message>
    <message>
        <source>Name of the factor</source>
        <translation>要因の名前</translation>
    </message>
    <message>
        <source>Remove a factor</source>
        <translation>要因を削除</translation>
    </message>
    <message>
        <source>Add a factor</source>
        <translation>要因を追加</translation>
    </message>
    <message>
        <source>Order levels</source>
        <translation>水準を並べ替え</translation>
    </message>
    <message>
        <source>Add a factor first.</source>
        <translation>先に要因を追加してください。</translation>
    </message>
    <message>
        <source>Factors</source>
        <translation>要因</translation>
    </message>
    <message>
        <source>Type or paste levels and counts in the table, or import a file.</source>
        <translation>表に刺激値と度数を入力するか貼り付けるか、ファイルを読み込んでください。</translation>
    </message>
    <message>
        <source>No row is complete yet.</source>
        <translation>すべての欄がそろった行がまだありません。</translation>
    </message>
    <message>
        <source>The mean is left out where it does not exist or lies in a tail. “Prior” is how much of a result comes from the prior and not from the data.</source>
        <translation>平均が存在しない場合や裾にある場合は、平均を表示しません。「事前分布」は、結果のうちデータではなく事前分布に由来する割合です。</translation>
    </message>
    <message>
        <source>Type a value to fix it. Leave it blank for the task&apos;s own choice.</source>
        <translation>値を入力すると固定します。空欄なら課題に従います。</translation>
    </message>
    <message>
        <source>Type limits for a uniform prior. Left blank, the prior is flat over the range shown and has tails beyond.</source>
        <translation>範囲を入力すると一様な事前分布になります。空欄なら、表示の範囲で平坦で、その外に裾をもつ事前分布です。</translation>
    </message>
    <message>
        <source>Alternatives</source>
        <translation>選択肢の数</translation>
    </message>
    <message>
        <source>With n alternatives, a pure guess is right one time in n.</source>
        <translation>選択肢が n 個なら、当て推量は n 回に 1 回当たります。</translation>
    </message>
    <message>
        <source>Log axis</source>
        <translation>対数軸</translation>
    </message>
    <message>
        <source>Fit against log₁₀ of the level. Level 0 is then a catch trial.</source>
        <translation>刺激値の常用対数に当てはめます。刺激値 0 はキャッチ試行になります。</translation>
    </message>
    <message>
        <source>From the data</source>
        <translation>データから判断</translation>
    </message>
    <message>
        <source>Whether the curve rises or falls with the level.</source>
        <translation>刺激値とともに曲線が上昇するか下降するかです。</translation>
    </message>
    <message>
        <source>What the level measures, for the plots.</source>
        <translation>刺激値が表すものです。グラフに表示します。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>格子</translation>
    </message>
    <message>
        <source>Automatic zooms to the posterior. Textbook uses your ranges and steps, and the book&apos;s formulas to the letter.</source>
        <translation>「自動」は事後分布に合わせて格子を細かくします。「教科書」は入力した範囲と分割数を使い、教科書の式のとおりに計算します。</translation>
    </message>
    <message>
        <source>μ range</source>
        <translation>μ の範囲</translation>
    </message>
    <message>
        <source>σ range</source>
        <translation>σ の範囲</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>分割数</translation>
    </message>
    <message>
        <source>The number of steps along μ and along σ. The grid has one more point than steps.</source>
        <translation>μ と σ の分割数です。格子点の数は分割数より一つ多くなります。</translation>
    </message>
    <message>
        <source>μ prior</source>
        <translation>μ の事前分布</translation>
    </message>
    <message>
        <source>What you knew of μ beforehand, as the mean and SD of a normal distribution.</source>
        <translation>μ について事前にわかっていることを、正規分布の平均と標準偏差で指定します。</translation>
    </message>
    <message>
        <source>σ prior</source>
        <translation>σ の事前分布</translation>
    </message>
    <message>
        <source>What you knew of σ beforehand, as a log-normal distribution: its median, and the factor within which σ lies two times in three.</source>
        <translation>σ について事前にわかっていることを、対数正規分布の中央値と、σ が3回に2回は収まる倍率で指定します。</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中央値</translation>
    </message>
    <message>
        <source>factor</source>
        <translation>倍率</translation>
    </message>
    <message>
        <source>The upper limit of the lapse rate. In a task without lapses, typing one has λ estimated.</source>
        <translation>ラプス率の上限です。ラプスのない課題でも、入力すると λ を推定します。</translation>
    </message>
    <message>
        <source>Grid and prior</source>
        <translation>格子と事前分布</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>その他の設定</translation>
    </message>
    <message>
        <source>Credible level %</source>
        <translation>確信水準 %</translation>
    </message>
    <message>
        <source>The probability that an interval holds the true value.</source>
        <translation>区間が真の値を含む確率です。</translation>
    </message>
    <message>
        <source>Threshold at %</source>
        <translation>閾値の水準 %</translation>
    </message>
    <message>
        <source>The threshold is the level at which the curve reaches this percentage.</source>
        <translation>曲線がこの割合に達する刺激値を閾値とします。</translation>
    </message>
    <message>
        <source>JND at %</source>
        <translation>JND の割合 %</translation>
    </message>
    <message>
        <source>The JND is half the distance between this percentage and its opposite: 75 and 25 in the textbook.</source>
        <translation>丁度可知差異（JND）は、この割合の点とその反対側の点の距離の半分です。教科書では 75 と 25 です。</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>標準刺激</translation>
    </message>
    <message>
        <source>The size of the standard stimulus, for the Weber fraction. Left blank, the JND is divided by the PSE, provided that the levels are magnitudes and not differences.</source>
        <translation>ウェーバー比に使う標準刺激の大きさです。空欄なら、刺激値が差ではなく大きさである場合に限り、丁度可知差異を主観的等価点で割ります。</translation>
    </message>
    <message>
        <source>More quantities</source>
        <translation>その他の指標</translation>
    </message>
    <message>
        <source>Textbook</source>
        <translation>教科書</translation>
    </message>
    <message>
        <source>no lapses</source>
        <translation>ラプスなし</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>推定する</translation>
    </message>
    <message>
        <source>The Weber fraction, the width, Weibull α and β, and the window&apos;s ends.</source>
        <translation>ウェーバー比、幅、ワイブルの α と β、窓の両端。</translation>
    </message>
    <message>
        <source>{title} (changed)</source>
        <translation>{title}（変更あり）</translation>
    </message>
    <message>
        <source>The Weibull always has a log axis.</source>
        <translation>ワイブルでは常に対数軸を使います。</translation>
    </message>
    <message>
        <source>All curves</source>
        <translation>すべての曲線</translation>
    </message>
    <message>
        <source>Participants and factors</source>
        <translation>参加者と要因</translation>
    </message>
    <message>
        <source>Fitting…</source>
        <translation>計算しています…</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>Sessions differ, and keeping them apart would make more than {limit} curves. Import fewer participants, or add the sessions together.</source>
        <translation>セッション間に差がありますが、分けて扱うと曲線が {limit} 本を超えます。読み込む参加者を減らすか、セッションを合算してください。</translation>
    </message>
    <message>
        <source>Sessions are added together even if they differ, which can overstate σ.</source>
        <translation>差があってもセッションを合算するため、σ が過大に推定されることがあります。</translation>
    </message>
    <message>
        <source>Sessions differ by more than chance, so they are kept apart as repeats: {names}.</source>
        <translation>セッション間に偶然を超える差があるため、合算せず繰り返し測定として扱います: {names}。</translation>
    </message>
    <message>
        <source>Sessions whose curves differed in a score test were fitted separately, as repeats.</source>
        <translation>スコア検定で曲線に差が認められたセッションは、繰り返し測定として別々に当てはめた。</translation>
    </message>
    <message>
        <source>Not trials, but instructions, fixations or the like.</source>
        <translation>教示や注視点など、試行ではない行です。</translation>
    </message>
    <message>
        <source>Priors common to all cells and priors for each cell were averaged by their posterior probabilities.</source>
        <translation>全セルに共通の事前分布とセルごとの事前分布は、それぞれの事後確率で重み付けして平均した。</translation>
    </message>
    <message>
        <source>λ was at most {limit}.</source>
        <translation>λ の上限は {limit} とした。</translation>
    </message>
    <message>
        <source>The mean of {symbol} was {mean}.</source>
        <translation>{symbol} の平均は {mean} であった。</translation>
    </message>
    <message>
        <source>The cells&apos; means of {symbol} were from {low} to {high}.</source>
        <translation>{symbol} のセル平均は {low}〜{high} であった。</translation>
    </message>
    <message>
        <source>The table has fewer grades, so the record judgements {names} were merged into “{target}”.</source>
        <translation>表の段階数が少ないため、レコードの判定{names}を「{target}」に統合しました。</translation>
    </message>
    <message>
        <source>A search is a decision under uncertainty, since a document&apos;s terms only make it more or less probably relevant. Your $m = {count}$ classifiers give each document $s$ a binary number, which is its category $i$.</source>
        <translation>用語からわかるのは文献が関連する確率だけなので、検索は不確実さのもとでの決定になります。$m = {count}$ 個の分類子で各文献 $s$ に 2 進数を割り当て、その値をカテゴリーの番号 $i$ とします。</translation>
    </message>
    <message>
        <source>A reader&apos;s judgement adds one more digit, the grade $Z_[m+1](s)$, from $0$ to $q = {q}$. Category and grade divide the set $S$ of all documents into disjoint sets. The decision is made for each category $S_[i]$.</source>
        <translation>読み手が判断した関連性 $Z_[m+1](s)$（$0$ から $q = {q}$ まで）を、もう 1 桁として加えます。全文献の集合 $S$ は、カテゴリーと関連性で分けた集合の直和になります。検索するかどうかは、文献カテゴリー $S_[i]$ ごとに決めます。</translation>
    </message>
    <message>
        <source>$θ$ is estimated from a sample of $n = {size}$ by the estimator “{name}”, and is not simply $r / n$. For the textbook&apos;s own figures, type the counts and choose “{textbook}”.</source>
        <translation>$θ$ は $n = {size}$ 点の標本から推定法「{name}」で求めたもので、単純な $r / n$ ではありません。教科書どおりの数値にするには、件数を入力して「{textbook}」を選びます。</translation>
    </message>
    <message>
        <source>The counts of $n$ documents drawn at random have a multinomial distribution.</source>
        <translation>ランダム・サンプリングした $n$ 点の文献の件数は、多項分布に従います。</translation>
    </message>
    <message>
        <source>The constant $c = {cost}$ stands for the cost of retrieving an irrelevant document. $θ_[i1]$ is the probability of a relevant document in $S_[i]$, and $θ_[i0]$ that of an irrelevant one.</source>
        <translation>定数 $c = {cost}$ は、無関係な文献を検索するコストを表します。$θ_[i1]$ は $S_[i]$ に属して関連ありの確率、$θ_[i0]$ は関連なしの確率です。</translation>
    </message>
    <message>
        <source>Classifiers and categories</source>
        <translation>分類子とカテゴリー</translation>
    </message>
    <message>
        <source>You gave the probabilities $θ$, so nothing is estimated.</source>
        <translation>確率 $θ$ は既知なので、推定は行いません。</translation>
    </message>
    <message>
        <source>$θ$ is estimated from the sample as $r / n$, with $n = {size}$.</source>
        <translation>$θ$ は、$n = {size}$ 点の標本から $r / n$ で推定します。</translation>
    </message>
    <message>
        <source>The probabilities $θ$ and the sample $r$ (Table 5.2)</source>
        <translation>確率 $θ$ と標本データ $r$（表 5.2）</translation>
    </message>
    <message>
        <source>The slides misprint $n!$ inside the product. It is a factor only once, as here.</source>
        <translation>スライドでは $n!$ が積の中にありますが、誤植です。正しくは、上のように一度だけ掛けます。</translation>
    </message>
    <message>
        <source>The constant $c = {cost}$ stands for the cost of retrieving an irrelevant document. The textbook&apos;s rule is for two grades, relevant ($θ_[i1]$) and irrelevant ($θ_[i0]$). The weighted sum below it is Kakushin&apos;s extension, which counts each grade by its value: {values}.</source>
        <translation>定数 $c = {cost}$ は、無関係な文献を検索するコストを表します。教科書の検索基準は、関連あり（$θ_[i1]$）と関連なし（$θ_[i0]$）の 2 段階の場合のものです。その下の加重和は Kakushin による拡張で、各段階の値（{values}）を重みとします。</translation>
    </message>
    <message>
        <source>A tie retrieves, and so does a division by 0, unless it is 0/0.</source>
        <translation>比が c に等しいときは検索します。分母が 0 のときも、0/0 でなければ検索します。</translation>
    </message>
    <message>
        <source>This could be a forced choice or a comparison, and the results differ. Choose the Task.</source>
        <translation>強制選択とも比較判断とも考えられ、どちらかによって結果が変わります。「課題」を選んでください。</translation>
    </message>
    <message>
        <source>Otherwise, sessions whose curves differ by more than chance are kept apart as repeats.</source>
        <translation>オフの場合、曲線に偶然を超える差があるセッションは、繰り返し測定として分けて扱います。</translation>
    </message>
    <message>
        <source>A category: the documents with one combination of classifiers, whatever their grade.</source>
        <translation>文献カテゴリー：関連性を問わず、分類子の組み合わせが同じ文献の集合です。</translation>
    </message>
    <message>
        <source>The documents of category i that have grade k.</source>
        <translation>カテゴリー i のうち、関連性が k の文献の集合です。</translation>
    </message>
    <message>
        <source>The terms that the category&apos;s records have. They have none of the others.</source>
        <translation>このカテゴリーのレコードが含む検索語です。ほかの検索語は含みません。</translation>
    </message>
    <message>
        <source>The relevant records among those of the random sample, or among all judged if there is none.</source>
        <translation>無作為標本のうちの関連レコード数です。標本がなければ、判定済みの全レコードのうちの数です。</translation>
    </message>
    <message>
        <source>The probability that a document is in this category and has this grade.</source>
        <translation>文献がこのカテゴリーに属し、この関連性をもつ確率です。</translation>
    </message>
    <message>
        <source>The number of such documents in a random sample.</source>
        <translation>無作為標本に含まれる、そのような文献の数です。</translation>
    </message>
    <message>
        <source>Relevant documents, weighted by their grade&apos;s value, for each irrelevant one.</source>
        <translation>関連のない文献 1 件あたりの、段階の価値で重み付けした関連のある文献の数です。</translation>
    </message>
    <message>
        <source>The same ratio from the sample&apos;s counts alone.</source>
        <translation>標本の件数だけから求めた同じ比です。</translation>
    </message>
    <message>
        <source>The probability that the true ratio reaches c. The decision goes by the expected ratio.</source>
        <translation>真の比が c 以上である確率です。決定は比の期待値に基づきます。</translation>
    </message>
    <message>
        <source>Edit the table</source>
        <translation>表の編集</translation>
    </message>
    <message>
        <source>To paste a whole table, use File &gt; Import.</source>
        <translation>表全体を貼り付けるには「ファイル &gt; 読み込み」を使ってください。</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>表をコピー</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大きさ</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>並べ替え</translation>
    </message>
    <message>
        <source>Hide empty categories</source>
        <translation>空のカテゴリーを隠す</translation>
    </message>
    <message>
        <source>Hide categories that have no documents.</source>
        <translation>文献のないカテゴリーを隠します。</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>読み込み…</translation>
    </message>
    <message>
        <source>Read a category table from a file.</source>
        <translation>カテゴリー表をファイルから読み込みます。</translation>
    </message>
    <message>
        <source>The cost of reading an irrelevant document, relative to missing a relevant one. Lower c retrieves more.</source>
        <translation>関連のある文献を見落とすコストに対する、関連のない文献を読むコストです。c を下げると多く検索します。</translation>
    </message>
    <message>
        <source>Enter a number above 0.</source>
        <translation>0 より大きい数値を入力してください。</translation>
    </message>
    <message>
        <source>Cost c</source>
        <translation>コスト c</translation>
    </message>
    <message>
        <source>c is then chosen so that this recall holds with 90% probability. Setting c clears the target.</source>
        <translation>この再現率を 90% の確率で保つように c を選びます。c を設定すると目標は解除されます。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>コスト</translation>
    </message>
    <message>
        <source>Sample counts r</source>
        <translation>標本の件数 r</translation>
    </message>
    <message>
        <source>Known probabilities θ</source>
        <translation>既知の確率 θ</translation>
    </message>
    <message>
        <source>Records and judgements</source>
        <translation>レコードと判定</translation>
    </message>
    <message>
        <source>Type a table, or have it built from exported records.</source>
        <translation>表を入力するか、書き出したレコードから作ります。</translation>
    </message>
    <message>
        <source>Change the judgements</source>
        <translation>判定を変更</translation>
    </message>
    <message>
        <source>Take the judgements from another column, clear them, or say how imported ones were chosen.</source>
        <translation>別の列から判定を読み込む、判定を消す、読み込んだ判定の選び方を指定する、のいずれかを行います。</translation>
    </message>
    <message>
        <source>Grade a random sample, one record at a time.</source>
        <translation>無作為標本を 1 件ずつ判定します。</translation>
    </message>
    <message>
        <source>Add records from RIS, PubMed, Web of Science, CSV or Excel files.</source>
        <translation>RIS、PubMed、Web of Science、CSV、Excel のファイルからレコードを追加します。</translation>
    </message>
    <message>
        <source>Classifiers</source>
        <translation>分類子</translation>
    </message>
    <message>
        <source>Suggest terms</source>
        <translation>検索語を提案</translation>
    </message>
    <message>
        <source>Propose terms from the judged records. You can edit them.</source>
        <translation>判定済みのレコードから検索語を提案します。提案は編集できます。</translation>
    </message>
    <message>
        <source>For example: librar* OR &quot;reading room&quot;</source>
        <translation>例: 図書館 OR 閲覧室</translation>
    </message>
    <message>
        <source>Grades</source>
        <translation>関連性</translation>
    </message>
    <message>
        <source>Estimator</source>
        <translation>推定法</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>The same seed draws the same sample.</source>
        <translation>シードが同じなら、同じ標本になります。</translation>
    </message>
    <message>
        <source>Remove all records</source>
        <translation>すべてのレコードを削除</translation>
    </message>
    <message>
        <source>{records} records, {judged} judged</source>
        <translation>{records} 件、判定済み {judged} 件</translation>
    </message>
    <message>
        <source>Clear all {count} (Undo restores them)</source>
        <translation>{count} 件すべてを消去（「元に戻す」で復元できます）</translation>
    </message>
    <message>
        <source>Take them from “{name}”</source>
        <translation>「{name}」から読み込む</translation>
    </message>
    <message>
        <source>Imported judgements: {count}</source>
        <translation>読み込んだ判定: {count} 件</translation>
    </message>
    <message>
        <source>Suggesting… {percent} (click to cancel)</source>
        <translation>提案中… {percent}（クリックで中止）</translation>
    </message>
    <message>
        <source>A term is a word, a &quot;phrase&quot;, a stem* or a [yes/no column], or those joined by AND, OR and NOT.</source>
        <translation>検索語は、単語、&quot;フレーズ&quot;、語幹*、[はい／いいえの列]、またはそれらを AND、OR、NOT でつないだものです。</translation>
    </message>
    <message>
        <source>Wrong topic</source>
        <translation>主題が異なる</translation>
    </message>
    <message>
        <source>Wrong population</source>
        <translation>対象が異なる</translation>
    </message>
    <message>
        <source>Wrong study design</source>
        <translation>研究デザインが異なる</translation>
    </message>
    <message>
        <source>Wrong publication type</source>
        <translation>出版の種類が異なる</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>戻る</translation>
    </message>
    <message>
        <source>The record before (← or Backspace).</source>
        <translation>前のレコードに戻ります（← または Backspace）。</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>メモ</translation>
    </message>
    <message>
        <source>A note on this record (N).</source>
        <translation>このレコードのメモです（N）。</translation>
    </message>
    <message>
        <source>Reason for exclusion</source>
        <translation>除外の理由</translation>
    </message>
    <message>
        <source>Enter excludes the record. The PRISMA diagram counts the reasons.</source>
        <translation>Enter でレコードを除外します。理由は PRISMA フロー図に集計されます。</translation>
    </message>
    <message>
        <source>Exclude the record with a reason (R, then its number).</source>
        <translation>理由を付けてレコードを除外します（R に続けて番号）。</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>判定する</translation>
    </message>
    <message>
        <source>Type another reason</source>
        <translation>ほかの理由を入力</translation>
    </message>
    <message>
        <source>Edit classifiers</source>
        <translation>分類子の編集</translation>
    </message>
    <message>
        <source>What it costs to miss one document of this grade.</source>
        <translation>この段階の文献を 1 件見落とすコストです。</translation>
    </message>
    <message>
        <source>Edit grades</source>
        <translation>関連性の段階の編集</translation>
    </message>
    <message>
        <source>Remove, merging its counts</source>
        <translation>削除して件数を統合</translation>
    </message>
    <message>
        <source>Type a term here</source>
        <translation>ここに検索語を入力</translation>
    </message>
    <message>
        <source>Type a name here</source>
        <translation>ここに名前を入力</translation>
    </message>
    <message>
        <source>Reasons</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Why reports were excluded: each reason with its count, and semicolons between.</source>
        <translation>報告を除外した理由です。理由ごとに件数を付け、セミコロンで区切ります。</translation>
    </message>
    <message>
        <source>Wrong population 3; No control group 2</source>
        <translation>対象が異なる 3; 対照群なし 2</translation>
    </message>
    <message>
        <source>Studies included</source>
        <translation>採用した研究</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>情報源</translation>
    </message>
    <message>
        <source>Syntax</source>
        <translation>構文</translation>
    </message>
    <message>
        <source>The search engine that the query is for.</source>
        <translation>検索式を使う検索システムです。</translation>
    </message>
    <message>
        <source>Base query</source>
        <translation>元の検索式</translation>
    </message>
    <message>
        <source>The query that found the whole collection, in any of these syntaxes. The result is then a part of it.</source>
        <translation>レコード集合全体を得た検索式です（どの構文でも可）。結果はその一部になります。</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>長さ</translation>
    </message>
    <message>
        <source>A shorter query is easier to read, at some cost in recall or precision.</source>
        <translation>短縮した検索式は読みやすくなりますが、再現率か適合率がいくらか下がります。</translation>
    </message>
    <message>
        <source>The most clauses in the shorter query.</source>
        <translation>短縮した検索式の節の数の上限です。</translation>
    </message>
    <message>
        <source>Exact ({count} clauses)</source>
        <translation>厳密（{count} 節）</translation>
    </message>
    <message>
        <source>The query has {count} characters. Copy takes all of them.</source>
        <translation>検索式は {count} 文字です。「コピー」で全文をコピーします。</translation>
    </message>
    <message>
        <source>Point here to read the notes ({count}).</source>
        <translation>ここにポインターを置くと注記（{count} 件）を表示します。</translation>
    </message>
    <message>
        <source>Needed here</source>
        <translation>入力が必要です</translation>
    </message>
    <message>
        <source>No abstract.</source>
        <translation>抄録はありません。</translation>
    </message>
    <message>
        <source>Shows the records in which all of these words occur.</source>
        <translation>これらの語をすべて含むレコードを表示します。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>Which records to list.</source>
        <translation>一覧に表示するレコードです。</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>後回し</translation>
    </message>
    <message>
        <source>With a note or reason</source>
        <translation>メモか理由あり</translation>
    </message>
    <message>
        <source>Retrieved</source>
        <translation>検索対象</translation>
    </message>
    <message>
        <source>Relevant, not retrieved</source>
        <translation>関連ありで検索対象外</translation>
    </message>
    <message>
        <source>Category {name}</source>
        <translation>カテゴリー {name}</translation>
    </message>
    <message>
        <source>{shown} of {total} records</source>
        <translation>{total} 件中 {shown} 件</translation>
    </message>
    <message>
        <source>Search titles, abstracts, authors and notes</source>
        <translation>標題・抄録・著者・メモを検索</translation>
    </message>
    <message>
        <source>Any relevant grade</source>
        <translation>関連あり（全段階）</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>次へ</translation>
    </message>
    <message>
        <source>The next record of the list (→).</source>
        <translation>一覧の次のレコードです（→）。</translation>
    </message>
    <message>
        <source>PRISMA flow</source>
        <translation>PRISMA フロー</translation>
    </message>
    <message>
        <source>Choose a record from the list to read and grade it.</source>
        <translation>一覧からレコードを選ぶと、読んで判定できます。</translation>
    </message>
    <message>
        <source>Export retrieved…</source>
        <translation>書き出し…</translation>
    </message>
    <message>
        <source>Export judgements…</source>
        <translation>判定を書き出し…</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>順序</translation>
    </message>
    <message>
        <source>A random sample is what gives the category table and a strategy their recall and precision.</source>
        <translation>カテゴリー表や検索式の再現率と適合率は、無作為標本から求めます。</translation>
    </message>
    <message>
        <source>A few words that describe what you want. They start the ranking, and your judgements refine it.</source>
        <translation>探しているものを表す語をいくつか入力します。順位付けの出発点になり、判定するほど良くなります。</translation>
    </message>
    <message>
        <source>Add known papers…</source>
        <translation>既知の文献を追加…</translation>
    </message>
    <message>
        <source>Sample size</source>
        <translation>標本の大きさ</translation>
    </message>
    <message>
        <source>How many records to judge. About 300 is enough for most searches.</source>
        <translation>判定するレコードの数です。多くの場合、300 件ほどで足ります。</translation>
    </message>
    <message>
        <source>Add “Maybe”</source>
        <translation>「保留」を追加</translation>
    </message>
    <message>
        <source>A third grade, for records that only their full text can settle.</source>
        <translation>全文を読まないと決められないレコードのための、3 つめの段階です。</translation>
    </message>
    <message>
        <source>Until they are judged, they count as missed.</source>
        <translation>判定するまでは、見落としとして数えます。</translation>
    </message>
    <message>
        <source>Skip for now</source>
        <translation>後回し</translation>
    </message>
    <message>
        <source>Put this record off until the end (→ or S).</source>
        <translation>このレコードを最後に回します（→ または S）。</translation>
    </message>
    <message>
        <source>The keys have changed: 1 is now Maybe, and 2 is Relevant. I, E and M never change.</source>
        <translation>キーが変わりました。1 は「保留」、2 は「関連あり」です。I・E・M は変わりません。</translation>
    </message>
    <message>
        <source>Random sample</source>
        <translation>無作為標本</translation>
    </message>
    <message>
        <source>A group needs counts from at least two participants who are not excluded.</source>
        <translation>集団の分析には、除外されていない 2 人以上の参加者の度数が必要です。</translation>
    </message>
    <message>
        <source>“{name}” can have from 2 to {limit} values.</source>
        <translation>「{name}」の値の数は2から{limit}までです。</translation>
    </message>
    <message>
        <source>The cut points of “{name}” must be numbers in increasing order.</source>
        <translation>「{name}」の境界値は、小さい順に並べた数値にしてください。</translation>
    </message>
    <message>
        <source>A derived factor has no value, as in a block&apos;s first trial.</source>
        <translation>派生した要因に値がありません（ブロックの最初の試行など）。</translation>
    </message>
    <message>
        <source>Not matched in the adjustment for drift.</source>
        <translation>ドリフトの補正でマッチングされませんでした。</translation>
    </message>
    <message>
        <source>previous {name}</source>
        <translation>直前の{name}</translation>
    </message>
    <message>
        <source>{name} bin</source>
        <translation>{name}の区間</translation>
    </message>
    <message>
        <source>part of session</source>
        <translation>セッション内の区分</translation>
    </message>
    <message>
        <source>Bins need a column with at least two different numbers: “{name}”.</source>
        <translation>区間に分けるには、異なる数値が2つ以上ある列が必要です:「{name}」。</translation>
    </message>
    <message>
        <source>There is already a column “{name}”.</source>
        <translation>列「{name}」はすでにあります。</translation>
    </message>
    <message>
        <source>“{name}” needs a table with one trial in each row.</source>
        <translation>「{name}」には、1行が1試行の表が必要です。</translation>
    </message>
    <message>
        <source>“{name}” is “{column}” in the trial before, within the same block and before any exclusion.</source>
        <translation>「{name}」は、同じブロック内の直前の試行（除外前）の「{column}」です。</translation>
    </message>
    <message>
        <source>Its effect is adjusted for slow drift by matching trials on the mix of the last few answers, so it is relative to the effect of the answers just before it.</source>
        <translation>その効果は、直近の数試行の反応の構成で試行をマッチングして緩やかなドリフトを補正しているため、さらに前の反応の効果との差を表します。</translation>
    </message>
    <message>
        <source>“{name}” divides each session&apos;s trials into {count} equal parts.</source>
        <translation>「{name}」は、各セッションの試行を{count}等分したものです。</translation>
    </message>
    <message>
        <source>“{name}” divides “{column}” into the bins {labels}.</source>
        <translation>「{name}」は、「{column}」を区間 {labels} に分けたものです。</translation>
    </message>
    <message>
        <source>Derived column</source>
        <translation>派生列</translation>
    </message>
    <message>
        <source>Its effect is not adjusted for drift, which looks like repeating an answer.</source>
        <translation>その効果はドリフトを補正していません。ドリフトは同じ反応の繰り返しのように見えます。</translation>
    </message>
    <message>
        <source>{path} is not on a drive of this computer. Copy it to one, and link the copy.</source>
        <translation>{path} はこのコンピューターのドライブにありません。ドライブにコピーし、そのコピーをリンクしてください。</translation>
    </message>
    <message>
        <source>{path} was not found. Link the PDF again.</source>
        <translation>{path} が見つかりません。PDF をリンクし直してください。</translation>
    </message>
    <message>
        <source>{path} is not a PDF file.</source>
        <translation>{path} は PDF ファイルではありません。</translation>
    </message>
    <message>
        <source>Known papers</source>
        <translation>既知の文献</translation>
    </message>
    <message>
        <source>criteria</source>
        <translation>基準</translation>
    </message>
    <message>
        <source>The reason “{reason}” needs its criterion.</source>
        <translation>理由「{reason}」に対応する基準を入力してください。</translation>
    </message>
    <message>
        <source>Not met: {criterion}</source>
        <translation>基準に不適合: {criterion}</translation>
    </message>
    <message>
        <source>{name} is both a factor and a covariate. Remove one of them.</source>
        <translation>{name} が要因と共変量の両方になっています。どちらかを除いてください。</translation>
    </message>
    <message>
        <source>Effects</source>
        <translation>効果</translation>
    </message>
    <message>
        <source>Partially pooled</source>
        <translation>部分プーリング</translation>
    </message>
    <message>
        <source>Previous studies</source>
        <translation>過去の研究</translation>
    </message>
    <message>
        <source>Lines are the observer&apos;s curves, and bands their {level} credible intervals.</source>
        <translation>線は観察者の曲線、帯はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Points with bars are the observer&apos;s estimates and their {level} credible intervals.</source>
        <translation>点は観察者の推定値、棒はその{level}確信区間を示す。</translation>
    </message>
    <message>
        <source>Curves of the study model</source>
        <translation>実験全体のモデルの曲線</translation>
    </message>
    <message>
        <source>Estimates of the study model</source>
        <translation>実験全体のモデルの推定値</translation>
    </message>
    <message>
        <source>This task has no column for “{answers}”, so {count} trials are excluded.</source>
        <translation>この課題には「{answers}」の列がないため、{count} 試行が除かれています。</translation>
    </message>
    <message>
        <source>Row {row} is excluded.</source>
        <translation>{row} 行目を除いています。</translation>
    </message>
    <message>
        <source>Other excluded rows: {count}.</source>
        <translation>ほかに除いた行: {count}。</translation>
    </message>
    <message>
        <source>For each unit of {covariate}, the effect “{effect}” on the {measure} changes by {size} ({chance}).</source>
        <translation>{covariate} が 1 単位増えるごとの、{measure}に対する効果「{effect}」の変化は、{size} である（{chance}）。</translation>
    </message>
    <message>
        <source>The data do not determine how the {measure} changes with {covariate}.</source>
        <translation>{measure}が {covariate} とともにどう変わるかは、データからは定まらない。</translation>
    </message>
    <message>
        <source>For each unit of {covariate}, the {measure} changes by {size} ({chance}).</source>
        <translation>{covariate} が 1 単位増えるごとの{measure}の変化は、{size} である（{chance}）。</translation>
    </message>
    <message>
        <source>Change per unit</source>
        <translation>1 単位あたりの変化</translation>
    </message>
    <message>
        <source>Covariate effects</source>
        <translation>共変量の効果</translation>
    </message>
    <message>
        <source>Mean of all cells</source>
        <translation>全セルの平均</translation>
    </message>
    <message>
        <source>Inconclusive</source>
        <translation>判断できない</translation>
    </message>
    <message>
        <source>The evidence on whether the {measure} depends on {term} is inconclusive ({numbers}).</source>
        <translation>{measure}が {term} に依存するかどうかは、証拠からは判断できない（{numbers}）。</translation>
    </message>
    <message>
        <source>There is {strength} that the {measure} depends on {term} ({numbers}).</source>
        <translation>{measure}が {term} に依存するという{strength}がある（{numbers}）。</translation>
    </message>
    <message>
        <source>There is {strength} that the {measure} does not depend on {term} ({numbers}).</source>
        <translation>{measure}が {term} に依存しないという{strength}がある（{numbers}）。</translation>
    </message>
    <message>
        <source>Prior scale s</source>
        <translation>事前分布の尺度 s</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>証拠</translation>
    </message>
    <message>
        <source>Effect (strong)</source>
        <translation>効果あり（強い）</translation>
    </message>
    <message>
        <source>Effect (moderate)</source>
        <translation>効果あり（中程度）</translation>
    </message>
    <message>
        <source>No effect (strong)</source>
        <translation>効果なし（強い）</translation>
    </message>
    <message>
        <source>No effect (moderate)</source>
        <translation>効果なし（中程度）</translation>
    </message>
    <message>
        <source>strong evidence</source>
        <translation>強い証拠</translation>
    </message>
    <message>
        <source>moderate evidence</source>
        <translation>中程度の証拠</translation>
    </message>
    <message>
        <source>the interaction {term}</source>
        <translation>交互作用 {term}</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共通</translation>
    </message>
    <message>
        <source>{measure} of this observer</source>
        <translation>この観察者の{measure}</translation>
    </message>
    <message>
        <source>trend per unit</source>
        <translation>1 単位あたりの傾向</translation>
    </message>
    <message>
        <source>{second} vs {first}</source>
        <translation>{second} 対 {first}</translation>
    </message>
    <message>
        <source>{contrast}, per unit</source>
        <translation>{contrast}、1 単位あたり</translation>
    </message>
    <message>
        <source>per unit</source>
        <translation>1 単位あたり</translation>
    </message>
    <message>
        <source>The {measure} was assumed to be the same at all levels of {factor}.</source>
        <translation>{measure}は {factor} の全水準で等しいと仮定した。</translation>
    </message>
    <message>
        <source>{count} of {all} participants included</source>
        <translation>参加者 {all} 人中 {count} 人を分析</translation>
    </message>
    <message>
        <source>One observer, {curves} curves</source>
        <translation>観察者 1 人、曲線 {curves} 本</translation>
    </message>
    <message>
        <source>{count} participants, {curves} curves</source>
        <translation>参加者 {count} 人、曲線 {curves} 本</translation>
    </message>
    <message>
        <source>This observer&apos;s {measure} is {value}.</source>
        <translation>この観察者の{measure}は {value} である。</translation>
    </message>
    <message>
        <source>At {factor} {level}: {text}</source>
        <translation>{factor} が {level} のとき、{text}</translation>
    </message>
    <message>
        <source>The probability that this is smaller than the smallest effect of interest is {p}.</source>
        <translation>これが最小関心効果量より小さい確率は {p} である。</translation>
    </message>
    <message>
        <source>The posterior was sampled by Metropolis steps on tabulated likelihoods, with a fixed seed ({chains} chains, {draws} draws after warm-up). The effective sample size was at least {effective}, and nested R-hat (Margossian et al., 2024) was at most {r_hat}.</source>
        <translation>事後分布は、格子上で計算した尤度に基づくメトロポリス法により、乱数の種を固定してサンプリングした（{chains} チェーン、ウォームアップ後 {draws} サンプル）。有効サンプルサイズは {effective} 以上、nested R-hat（Margossian et al., 2024）は {r_hat} 以下であった。</translation>
    </message>
    <message>
        <source>The model&apos;s estimates are posterior means (medians for ratios, for measures on a ratio scale and for skewed posteriors) with equal-tailed {interval} credible intervals.</source>
        <translation>モデルの推定値は事後平均（比、比尺度の指標、および事後分布が歪んでいる場合は事後中央値）とし、等裾 {interval} 確信区間を付した。</translation>
    </message>
    <message>
        <source>The evidence about a PSE or threshold is that for μ, and about a JND or slope that for σ.</source>
        <translation>主観的等価点と閾値についての証拠は μ のもの、丁度可知差異と傾きについての証拠は σ のものである。</translation>
    </message>
    <message>
        <source>The factor {factor} had the levels {levels}.</source>
        <translation>要因 {factor} の水準は {levels} であった。</translation>
    </message>
    <message>
        <source>Rows with the same participant and condition are added together.</source>
        <translation>参加者と条件が同じ行は合算します。</translation>
    </message>
    <message>
        <source>Signal detection: the signal is “{value}” in the column “{name}”.</source>
        <translation>信号検出: 列「{name}」の「{value}」を信号とします。</translation>
    </message>
    <message>
        <source>A correct answer to noise counts as “no”.</source>
        <translation>ノイズ試行での正答は「いいえ」として数えます。</translation>
    </message>
    <message>
        <source>Signal</source>
        <translation>信号</translation>
    </message>
    <message>
        <source>“{text}” is a third kind of stimulus.</source>
        <translation>「{text}」は 3 種類目の刺激です。</translation>
    </message>
    <message>
        <source>Choose one column each of hits, misses, false alarms and correct rejections, and none of levels.</source>
        <translation>ヒット、ミス、誤警報、正棄却の列を 1 つずつ選び、刺激値の列は選ばないでください。</translation>
    </message>
    <message>
        <source>Signal detection needs two stimulus values. Filter or recode the others.</source>
        <translation>信号検出では刺激は 2 種類です。ほかの値は絞り込むか置き換えてください。</translation>
    </message>
    <message>
        <source>Choose the one that is the signal.</source>
        <translation>どちらが信号かを選んでください。</translation>
    </message>
    <message>
        <source>Signal detection needs two stimuli, noise and signal. This table has {count} levels.</source>
        <translation>信号検出には、ノイズと信号の 2 種類の刺激が必要です。この表には刺激値が {count} 種類あります。</translation>
    </message>
    <message>
        <source>d′ needs signal trials and noise trials, and there are none yet.</source>
        <translation>d′ には信号試行とノイズ試行が必要ですが、まだありません。</translation>
    </message>
    <message>
        <source>There are no noise trials, so d′ and c cannot be estimated. Add false alarms and correct rejections.</source>
        <translation>ノイズ試行がないため、d′ と c を推定できません。誤警報と正棄却の度数を追加してください。</translation>
    </message>
    <message>
        <source>There are no signal trials, so d′ and c cannot be estimated. Add hits and misses.</source>
        <translation>信号試行がないため、d′ と c を推定できません。ヒットとミスの度数を追加してください。</translation>
    </message>
    <message>
        <source>{level} region</source>
        <translation>{level} 確信領域</translation>
    </message>
    <message>
        <source>Internal response (SDs)</source>
        <translation>内的反応（標準偏差単位）</translation>
    </message>
    <message>
        <source>False-alarm rate</source>
        <translation>誤警報率</translation>
    </message>
    <message>
        <source>Hit rate</source>
        <translation>ヒット率</translation>
    </message>
    <message>
        <source>Same d′</source>
        <translation>等感度曲線</translation>
    </message>
    <message>
        <source>Observed</source>
        <translation>観測値</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>ノイズ</translation>
    </message>
    <message>
        <source>Points are the observed rates, shading their {level} credible region, and lines the ROC curve of the estimated d′.</source>
        <translation>点は観測された率、網掛けはその {level} 確信領域、線は推定された d′ の ROC 曲線である。</translation>
    </message>
    <message>
        <source>ROC</source>
        <translation>ROC 曲線</translation>
    </message>
    <message>
        <source>Posterior of d′ and c</source>
        <translation>d′ と c の事後分布</translation>
    </message>
    <message>
        <source>Noise and signal</source>
        <translation>ノイズと信号の分布</translation>
    </message>
    <message>
        <source>The distributions are the estimated d′ apart. The shaded areas, beyond the criterion c, are the hit and false-alarm rates.</source>
        <translation>2 つの分布は推定された d′ だけ離れている。判断基準 c を超える網掛けの面積が、ヒット率と誤警報率である。</translation>
    </message>
    <message>
        <source>ROC of all conditions</source>
        <translation>全条件の ROC</translation>
    </message>
    <message>
        <source>ROC of the study model</source>
        <translation>実験全体のモデルの ROC</translation>
    </message>
    <message>
        <source>Start an empty table</source>
        <translation>空の表から始める</translation>
    </message>
    <message>
        <source>The hit rate $H$ is the proportion of “yes” on signal trials, and the false-alarm rate $F$ that on noise.</source>
        <translation>ヒット率 $H$ は信号試行での「はい」の割合、誤警報率 $F$ はノイズ試行での「はい」の割合です。</translation>
    </message>
    <message>
        <source>Noise and signal evoke normal responses with SD 1, whose means are $d′$ apart. The answer is “yes” above the criterion $c$, which is measured from their midpoint. $z$ is the inverse of $Φ$.</source>
        <translation>ノイズと信号は標準偏差 1 の正規分布に従う内的反応を生み、その平均は $d′$ だけ離れています。両者の中点から測った判断基準 $c$ を超えると「はい」と答えます。$z$ は $Φ$ の逆関数です。</translation>
    </message>
    <message>
        <source>The priors of $d′$ and $c$ are normal, with mean 0 and variances 2 and 0.5. That makes both true rates uniform, so the posterior of each is a Beta distribution, with 1 added to each count.</source>
        <translation>$d′$ と $c$ の事前分布は、平均 0、分散がそれぞれ 2 と 0.5 の正規分布です。このとき真の率はどちらも一様分布に従うので、その事後分布は各度数に 1 を足したベータ分布になります。</translation>
    </message>
    <message>
        <source>The formulas for $d′$ and $c$ turn the posterior of the two rates into that of the heatmap. Integrating over one parameter gives the marginal posterior of the other, whose percentiles are the endpoints.</source>
        <translation>$d′$ と $c$ の式で 2 つの率の事後分布を変換すると、ヒートマップの事後分布になります。一方のパラメータについて積分するともう一方の周辺事後分布が得られ、そのパーセント点が区間の端点です。</translation>
    </message>
    <message>
        <source>The prior draws the rates slightly toward one half, so these differ from the classical estimates.</source>
        <translation>事前分布が率をわずかに 1/2 へ近づけるため、古典的な推定値とは異なります。</translation>
    </message>
    <message>
        <source>Observed rates</source>
        <translation>観測された率</translation>
    </message>
    <message>
        <source>Classical estimates</source>
        <translation>古典的な推定値</translation>
    </message>
    <message>
        <source>A rate of 0 or 1 has an infinite $z$, so these formulas fail here. The posterior below does not.</source>
        <translation>率が 0 または 1 のとき $z$ は無限大になるため、ここではこの式を使えません。以下の事後分布は求められます。</translation>
    </message>
    <message>
        <source>Posterior of the rates</source>
        <translation>率の事後分布</translation>
    </message>
    <message>
        <source>The answers were analysed with the equal-variance Gaussian model of signal detection, by Bayesian inference in Kakushin {version}.</source>
        <translation>反応は、信号検出理論の等分散正規モデルにより、Kakushin {version} のベイズ推定で分析した。</translation>
    </message>
    <message>
        <source>Hits were binomial with probability Φ(d′/2 − c), and false alarms with probability Φ(−d′/2 − c), so a positive criterion c is a bias toward “no”.</source>
        <translation>ヒットは確率 Φ(d′/2 − c)、誤警報は確率 Φ(−d′/2 − c) の二項分布に従うとした。正の判断基準 c は「いいえ」への偏りを表す。</translation>
    </message>
    <message>
        <source>The priors of d′ and c were normal, with mean 0 and variances 2 and 0.5. They are uniform on both rates, so rates of 0 or 1 needed no correction.</source>
        <translation>d′ と c の事前分布は、平均 0、分散がそれぞれ 2 と 0.5 の正規分布とした。これは両方の率について一様であり、率が 0 や 1 でも補正は要しない。</translation>
    </message>
    <message>
        <source>The posterior was integrated numerically. Estimates are posterior means, or medians where the posterior is skewed, with equal-tailed {level} credible intervals.</source>
        <translation>事後分布は数値積分で求めた。推定値は事後平均（事後分布が歪んでいる場合は中央値）であり、等裾の {level} 確信区間を付した。</translation>
    </message>
    <message>
        <source>Signal detection (d′)</source>
        <translation>信号検出 (d′)</translation>
    </message>
    <message>
        <source>Hit</source>
        <translation>ヒット</translation>
    </message>
    <message>
        <source>Miss</source>
        <translation>ミス</translation>
    </message>
    <message>
        <source>False alarm</source>
        <translation>誤警報</translation>
    </message>
    <message>
        <source>Correct rejection</source>
        <translation>正棄却</translation>
    </message>
    <message>
        <source>Sensitivity d′</source>
        <translation>感度 d′</translation>
    </message>
    <message>
        <source>Criterion c</source>
        <translation>判断基準 c</translation>
    </message>
    <message>
        <source>Difference in d′</source>
        <translation>d′ の差</translation>
    </message>
    <message>
        <source>Difference in c</source>
        <translation>c の差</translation>
    </message>
    <message>
        <source>The conditions of one observer ({trials} trials) were analysed together in a Bayesian model, whose inferences apply to that observer alone.</source>
        <translation>観察者 1 名の全条件（{trials} 試行）をベイズモデルで同時に分析した。推測はこの観察者にのみ当てはまる。</translation>
    </message>
    <message>
        <source>For inference about the group, the counts of {people} participants ({trials} trials) were analysed together in a Bayesian hierarchical model.</source>
        <translation>集団についての推測のため、参加者 {people} 名の度数（{trials} 試行）を階層ベイズモデルで同時に分析した。</translation>
    </message>
    <message>
        <source>The data of one observer ({curves} psychometric functions, {trials} trials) were analysed together in a Bayesian model, whose inferences apply to that observer alone.</source>
        <translation>観察者 1 人のデータ（精神測定関数 {curves} 本、{trials} 試行）をベイズモデルでまとめて分析した。その推論はこの観察者だけに当てはまる。</translation>
    </message>
    <message>
        <source>d′ and c</source>
        <translation>d′ と c</translation>
    </message>
    <message>
        <source>Each cell of the design had its own {symbols}.</source>
        <translation>{symbols} は計画のセルごとのパラメータとした。</translation>
    </message>
    <message>
        <source>The covariate {name} (mean {mean}, SD {sd}) was centred, and entered linearly and in interaction with each within-participant factor.</source>
        <translation>共変量 {name}（平均 {mean}、標準偏差 {sd}）は中心化し、線形の項および各参加者内要因との交互作用としてモデルに入れた。</translation>
    </message>
    <message>
        <source>The change over two SDs of a covariate had a normal prior with mean 0 and SD {sds}.</source>
        <translation>共変量の標準偏差 2 つ分にわたる変化の事前分布は、平均 0、標準偏差 {sds} の正規分布とした。</translation>
    </message>
    <message>
        <source>Participant {name} was excluded ({reason}).</source>
        <translation>参加者 {name} は分析から除外した（{reason}）。</translation>
    </message>
    <message>
        <source>However, {symbol} was shared across the levels of {factors}.</source>
        <translation>ただし、{symbol} は {factors} の水準間で共通とした。</translation>
    </message>
    <message>
        <source>For {symbol}, each cell had a normal prior (mean {mean}, SD {sd}).</source>
        <translation>{symbol} については、各セルの事前分布を正規分布（平均 {mean}、標準偏差 {sd}）とした。</translation>
    </message>
    <message>
        <source>The smallest effect of interest on {measure} was {size}, in either direction.</source>
        <translation>{measure}の最小関心効果量は、いずれの向きにも{size} とした。</translation>
    </message>
    <message>
        <source>The model fits these curves poorly, so these results may mislead: {curves}. Check the task under “Goodness of fit”.</source>
        <translation>次の曲線はモデルの適合度が低く、この結果は誤解を招くおそれがあります: {curves}。「適合度」で課題の設定を確かめてください。</translation>
    </message>
    <message>
        <source>Some levels of {factors} have too few participants to compare as groups. A number that describes each participant, such as age, should be a covariate.</source>
        <translation>{factors} には、参加者が少なすぎて群として比較できない水準があります。年齢のように参加者ごとに決まる数値は、共変量にしてください。</translation>
    </message>
    <message>
        <source>Curves with no participant or no counts are not in this analysis: {curves}.</source>
        <translation>参加者または度数のない曲線は、この分析に含まれません: {curves}。</translation>
    </message>
    <message>
        <source>{names}: d′ is well below 0, which distorts the group&apos;s. Were the keys swapped?</source>
        <translation>{names}: d′ が 0 を大きく下回り、集団の値を歪めています。キーの割り当てが逆ではありませんか。</translation>
    </message>
    <message>
        <source>Conditions with no participant, or without both signal and noise trials, are not in this analysis: {curves}.</source>
        <translation>参加者のない条件と、信号試行かノイズ試行のない条件は、この分析に含まれません: {curves}。</translation>
    </message>
    <message>
        <source>Invalid rows are excluded from: {curves}.</source>
        <translation>次の曲線では、不正な行を除外しています: {curves}。</translation>
    </message>
    <message>
        <source>Unpooled</source>
        <translation>プーリングなし</translation>
    </message>
    <message>
        <source>Individual estimates</source>
        <translation>個人の推定値</translation>
    </message>
    <message>
        <source>P(negligible)</source>
        <translation>P(無視可能)</translation>
    </message>
    <message>
        <source>Sought</source>
        <translation>未評価</translation>
    </message>
    <message>
        <source>Included in review</source>
        <translation>採用</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
    <message>
        <source>Volume</source>
        <translation>巻</translation>
    </message>
    <message>
        <source>Issue</source>
        <translation>号</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>ページ</translation>
    </message>
    <message>
        <source>Found by</source>
        <translation>情報源</translation>
    </message>
    <message>
        <source>Reports not assessed</source>
        <translation>評価していない報告</translation>
    </message>
    <message>
        <source>Included studies</source>
        <translation>採用した研究</translation>
    </message>
    <message>
        <source>Excluded studies</source>
        <translation>除外した研究</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Open conflict.</source>
        <translation>不一致が未解決です。</translation>
    </message>
    <message>
        <source>Websites</source>
        <translation>ウェブサイト</translation>
    </message>
    <message>
        <source>Organisations</source>
        <translation>団体</translation>
    </message>
    <message>
        <source>Citation searching</source>
        <translation>引用文献検索</translation>
    </message>
    <message>
        <source>Records not sought</source>
        <translation>入手を試みなかったレコード</translation>
    </message>
    <message>
        <source>Studies included in previous version of review</source>
        <translation>旧版のレビューに採用した研究</translation>
    </message>
    <message>
        <source>Reports of studies included in previous version of review</source>
        <translation>旧版のレビューに採用した研究の報告</translation>
    </message>
    <message>
        <source>Records identified from databases</source>
        <translation>データベースから特定したレコード</translation>
    </message>
    <message>
        <source>Records identified from registers</source>
        <translation>研究登録から特定したレコード</translation>
    </message>
    <message>
        <source>Duplicate records removed</source>
        <translation>重複レコード</translation>
    </message>
    <message>
        <source>Records marked as ineligible by automation tools</source>
        <translation>自動化ツールが不適格としたレコード</translation>
    </message>
    <message>
        <source>Records removed for other reasons</source>
        <translation>その他の理由で除いたレコード</translation>
    </message>
    <message>
        <source>Identification of new studies via databases and registers</source>
        <translation>データベースと研究登録からの新しい研究の特定</translation>
    </message>
    <message>
        <source>Identification of new studies via other methods</source>
        <translation>その他の方法による新しい研究の特定</translation>
    </message>
    <message>
        <source>Identification of studies via databases and registers</source>
        <translation>データベースと研究登録からの研究の特定</translation>
    </message>
    <message>
        <source>Identification of studies via other methods</source>
        <translation>その他の方法による研究の特定</translation>
    </message>
    <message>
        <source>New studies included in review</source>
        <translation>新たに採用した研究</translation>
    </message>
    <message>
        <source>Reports of new included studies</source>
        <translation>新たに採用した研究の報告</translation>
    </message>
    <message>
        <source>Total studies included in review</source>
        <translation>採用した研究の合計</translation>
    </message>
    <message>
        <source>Reports of total included studies</source>
        <translation>採用した研究の報告の合計</translation>
    </message>
    <message>
        <source>Databases and registers</source>
        <translation>データベースと研究登録</translation>
    </message>
    <message>
        <source>Other methods</source>
        <translation>その他の方法</translation>
    </message>
    <message>
        <source>The typed reasons add up to {total}, which is more than the {count} reports excluded.</source>
        <translation>入力した理由別の件数の合計 {total} 件が、除外した報告の {count} 件を超えています。</translation>
    </message>
    <message>
        <source>The typed number of studies, {studies}, does not fit the {count} included reports, and is not shown.</source>
        <translation>入力した研究の数 {studies} は、採用した報告の {count} 件と合わないため表示しません。</translation>
    </message>
    <message>
        <source>Open conflicts, each counted with its higher grade: {count}.</source>
        <translation>未解決の不一致 {count} 件は、高いほうの判定で数えています。</translation>
    </message>
    <message>
        <source>The typed totals are shown until every report has an outcome. Reports without one: {count}.</source>
        <translation>すべての報告を評価するまでは、入力した件数を表示します。未評価の報告: {count} 件。</translation>
    </message>
    <message>
        <source>Reports awaiting assessment</source>
        <translation>評価待ちの報告</translation>
    </message>
    <message>
        <source>Earlier reports awaiting assessment</source>
        <translation>評価待ちの過去の報告</translation>
    </message>
    <message>
        <source>The typed totals are more than the {count} reports that were sought.</source>
        <translation>入力した件数が、入手を試みた報告の {count} 件を超えています。</translation>
    </message>
    <message>
        <source>{items} and {last_item}</source>
        <translation>{items} および {last_item}</translation>
    </message>
    <message>
        <source>The search was updated in {sources}.</source>
        <translation>{sources} で更新検索を行った。</translation>
    </message>
    <message>
        <source>We searched {sources}.</source>
        <translation>{sources} を検索した。</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>データベース</translation>
    </message>
    <message>
        <source>Study register</source>
        <translation>研究登録</translation>
    </message>
    <message>
        <source>Website</source>
        <translation>ウェブサイト</translation>
    </message>
    <message>
        <source>Organisation</source>
        <translation>団体</translation>
    </message>
    <message>
        <source>Other method</source>
        <translation>その他の方法</translation>
    </message>
    <message>
        <source>Update {number}</source>
        <translation>更新検索 {number}</translation>
    </message>
    <message>
        <source>Original search</source>
        <translation>初回検索</translation>
    </message>
    <message>
        <source>The database or the date of the search is missing for {files}.</source>
        <translation>{files} のデータベース名または検索日が未入力です。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>Platform</source>
        <translation>プラットフォーム</translation>
    </message>
    <message>
        <source>Date searched</source>
        <translation>検索日</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>検索の回</translation>
    </message>
    <message>
        <source>Search log</source>
        <translation>検索記録</translation>
    </message>
    <message>
        <source>Records identified: {total}. Duplicates removed with Kakushin {version}: {duplicates}.</source>
        <translation>{total} 件のレコードを特定し、Kakushin {version} で {duplicates} 件の重複を除いた。</translation>
    </message>
    <message>
        <source>Limits and filters: {limits}</source>
        <translation>制限とフィルター: {limits}</translation>
    </message>
    <message>
        <source>Limits and filters</source>
        <translation>制限とフィルター</translation>
    </message>
    <message>
        <source>Strategy as run</source>
        <translation>実行した検索式</translation>
    </message>
    <message>
        <source>Search appendix (PRISMA-S)</source>
        <translation>検索の付録（PRISMA-S）</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>記録なし</translation>
    </message>
    <message>
        <source>The strategy was not recorded.</source>
        <translation>検索式の記録はありません。</translation>
    </message>
    <message>
        <source>Inclusion criteria</source>
        <translation>組み入れ基準</translation>
    </message>
    <message>
        <source>R and then a criterion&apos;s number excludes a record. Earlier exclusions keep their reasons.</source>
        <translation>R に続けて基準の番号を押すと、レコードを除外します。除外済みのレコードの理由は変わりません。</translation>
    </message>
    <message>
        <source>For example: Adults with asthma</source>
        <translation>例: 喘息の成人</translation>
    </message>
    <message>
        <source>Criterion {number}</source>
        <translation>基準 {number}</translation>
    </message>
    <message>
        <source>Include a record if</source>
        <translation>組み入れる条件</translation>
    </message>
    <message>
        <source>Otherwise exclude it as</source>
        <translation>満たさないときの除外理由</translation>
    </message>
    <message>
        <source>The stimulus to which the right answer is “yes”.</source>
        <translation>「はい」が正答になる刺激です。</translation>
    </message>
    <message>
        <source>Number of bins or parts</source>
        <translation>区間または区分の数</translation>
    </message>
    <message>
        <source>Cut points</source>
        <translation>境界値</translation>
    </message>
    <message>
        <source>Separate several with semicolons. Leave blank for bins of equal size.</source>
        <translation>複数の値はセミコロンで区切ります。空欄にすると、各区間の行数が等しくなります。</translation>
    </message>
    <message>
        <source>Adjust for drift</source>
        <translation>ドリフトを補正</translation>
    </message>
    <message>
        <source>A drifting criterion looks like repeating the last answer. Adjusting for it uses fewer trials.</source>
        <translation>判断基準のドリフトは、直前の反応の繰り返しのように見えます。補正すると、使う試行が少なくなります。</translation>
    </message>
    <message>
        <source>Add a column</source>
        <translation>列を追加</translation>
    </message>
    <message>
        <source>The previous trial, a number in bins, or the part of the session, as a factor or for a filter.</source>
        <translation>直前の試行、数値の区間、セッション内の区分を、要因やフィルターに使います。</translation>
    </message>
    <message>
        <source>Previous answer and stimulus</source>
        <translation>直前の反応と刺激</translation>
    </message>
    <message>
        <source>Previous trial&apos;s value of</source>
        <translation>直前の試行の値</translation>
    </message>
    <message>
        <source>Bins of</source>
        <translation>区間に分ける</translation>
    </message>
    <message>
        <source>Part of the session</source>
        <translation>セッション内の区分</translation>
    </message>
    <message>
        <source>Derived columns</source>
        <translation>派生列</translation>
    </message>
    <message>
        <source>{count} parts</source>
        <translation>{count}区分</translation>
    </message>
    <message>
        <source>{count} bins</source>
        <translation>{count}区間</translation>
    </message>
    <message>
        <source>Signal: hits, then misses.
Noise: false alarms, then correct rejections.</source>
        <translation>信号: ヒット、ミスの順
ノイズ: 誤警報、正棄却の順</translation>
    </message>
    <message>
        <source>Type hits, misses, false alarms and correct rejections, or import a file.</source>
        <translation>ヒット、ミス、誤警報、正棄却の度数を入力するか、ファイルを読み込んでください。</translation>
    </message>
    <message>
        <source>{signal} signal and {noise} noise trials. c &gt; 0 favours “no”.</source>
        <translation>信号 {signal} 試行、ノイズ {noise} 試行。c &gt; 0 は「いいえ」寄り。</translation>
    </message>
    <message>
        <source>P(increase) {p}</source>
        <translation>P(増加) {p}</translation>
    </message>
    <message>
        <source>P(decrease) {p}</source>
        <translation>P(減少) {p}</translation>
    </message>
    <message>
        <source>A difference, or a ratio (×). Of several contrasts, the row shows the trend or the widest one.</source>
        <translation>差、または比（×）です。対比が複数あるときは、傾向か、最も離れた水準の対比を示します。</translation>
    </message>
    <message>
        <source>The Bayes factor for the whole factor. BF₁₀ favours an effect, and BF₀₁ favours none. Above 3 is moderate evidence, and above 10 strong.</source>
        <translation>要因全体のベイズファクターです。BF₁₀ は効果があることを、BF₀₁ は効果がないことを支持します。3 を超えれば中程度、10 を超えれば強い証拠です。</translation>
    </message>
    <message>
        <source>The probability that the effect is smaller than the smallest effect of interest.</source>
        <translation>効果が最小関心効果量より小さい確率です。</translation>
    </message>
    <message>
        <source>Effect [{level}]</source>
        <translation>効果 [{level}]</translation>
    </message>
    <message>
        <source>{measure} (inverse of the slope)</source>
        <translation>{measure}（傾きに反比例）</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>効果</translation>
    </message>
    <message>
        <source>The data determine no effect to plan for.</source>
        <translation>計画の対象にできる効果がデータから定まりません。</translation>
    </message>
    <message>
        <source>Planning needs several participants, to know how much people differ.</source>
        <translation>計画には、個人差を知るために複数の参加者が必要です。</translation>
    </message>
    <message>
        <source>The effect found is not clear. Under True effect, type the smallest effect of interest.</source>
        <translation>推定された効果は明確ではありません。「真の効果」に、関心のある最小の効果量を入力してください。</translation>
    </message>
    <message>
        <source>This effect is a ratio, so it must be above 0.</source>
        <translation>この効果は比なので、0より大きい値にしてください。</translation>
    </message>
    <message>
        <source>This design needs at least {count} participants.</source>
        <translation>このデザインには{count}人以上の参加者が必要です。</translation>
    </message>
    <message>
        <source>These data are signal detection, with two stimuli, so they cannot be added to curves with {count} stimulus levels.</source>
        <translation>このデータは刺激が 2 種類の信号検出のため、刺激値が {count} 種類ある曲線には追加できません。</translation>
    </message>
    <message>
        <source>These data have {count} stimulus levels, so they cannot be added to a signal detection study, which has two.</source>
        <translation>このデータは刺激値が {count} 種類あるため、刺激が 2 種類の信号検出の研究には追加できません。</translation>
    </message>
    <message>
        <source>A plan can have from 2 to {limit} participants.</source>
        <translation>計画の参加者数は2人から{limit}人までです。</translation>
    </message>
    <message>
        <source>A plan can have from 1 to {limit} trials a level.</source>
        <translation>計画の刺激値あたりの試行数は1から{limit}までです。</translation>
    </message>
    <message>
        <source>The target must lie between 0% and 100%.</source>
        <translation>目標は0%より大きく100%より小さい値にしてください。</translation>
    </message>
    <message>
        <source>Plan a study</source>
        <translation>研究を計画</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>計画</translation>
    </message>
    <message>
        <source>Probability of a clear result</source>
        <translation>明確な結果が得られる確率</translation>
    </message>
    <message>
        <source>Trials a level</source>
        <translation>刺激値あたりの試行数</translation>
    </message>
    <message>
        <source>Points are the conditions&apos; estimates and lines the fitted laws; bars, bands and brackets are {level} credible intervals. The legend marks a misfit where a law misses the estimates by more than their uncertainty.</source>
        <translation>点は各条件の推定値、線は当てはめた法則、棒・帯・角括弧は{level}確信区間を示す。法則と推定値のずれが推定の不確かさを超える場合は、凡例に「ずれあり」と記した。</translation>
    </message>
    <message>
        <source>Lines are the probability that a new study&apos;s {level} credible interval excludes the null value. The dashed line is the target, and the point is the planned study.</source>
        <translation>線は、新しい研究の{level}信用区間が帰無値を含まない確率。破線は目標、点は計画した研究を示す。</translation>
    </message>
    <message>
        <source>log₁₀ units</source>
        <translation>log₁₀ 単位</translation>
    </message>
    <message>
        <source>Exclude {count} participants</source>
        <translation>{count} 人を除外</translation>
    </message>
    <message>
        <source>no value of {covariate}</source>
        <translation>{covariate} の値がない</translation>
    </message>
    <message>
        <source>{bayes_factor} with prior SD of the effect s = {scale}; {half} at s/2, {double} at 2s</source>
        <translation>効果の事前分布の標準偏差 s = {scale} で {bayes_factor}、s/2 で {half}、2s で {double}</translation>
    </message>
    <message>
        <source>{first} and {last}</source>
        <translation>{first} および {last}</translation>
    </message>
    <message>
        <source>Each function&apos;s prior for {rates} was estimated from the other functions by empirical Bayes, as a posterior mixture of beta distributions with means from {low} to {high}.</source>
        <translation>{rates} については、各関数の事前分布を経験ベイズ法により他の関数から推定した（平均 {low}〜{high} のベータ分布を事後確率で重み付けした混合分布）。</translation>
    </message>
    <message>
        <source>The change per unit of {factor} is the least-squares slope of the cell means.</source>
        <translation>{factor} の 1 単位あたりの変化は、セル平均に対する最小二乗法の傾きである。</translation>
    </message>
    <message>
        <source>Each Bayes factor compared the model with and without one term for one parameter, keeping all other terms. With the term, {effects} had a normal prior with mean 0 and SD s = {scales}; s/2 and 2s served as sensitivity checks. Bayes factors above 3 were called moderate evidence, and above 10 strong.</source>
        <translation>各ベイズファクターは、ほかの項をすべて残したまま、1 つのパラメータについて 1 つの項を含むモデルと含まないモデルを比較したものである。項を含むモデルでは、{effects}の事前分布を、平均 0、標準偏差 s = {scales} の正規分布とし、s/2 と 2s で感度を確かめた。ベイズファクターが 3 を超えれば中程度の証拠、10 を超えれば強い証拠とした。</translation>
    </message>
    <message>
        <source>each difference between two levels</source>
        <translation>2 水準間の差</translation>
    </message>
    <message>
        <source>each difference of such differences</source>
        <translation>その差の差</translation>
    </message>
    <message>
        <source>the change over two SDs of a covariate</source>
        <translation>共変量の標準偏差 2 つ分にわたる変化</translation>
    </message>
    <message>
        <source>misfit {p}</source>
        <translation>ずれあり {p}</translation>
    </message>
    <message>
        <source>{count} participants</source>
        <translation>参加者{count}人</translation>
    </message>
    <message>
        <source>{count} participants in {groups} equal groups</source>
        <translation>参加者{count}人（同数の{groups}群）</translation>
    </message>
    <message>
        <source>With {participants} and {trials} trials at each stimulus level in each condition, the probability that the {level} credible interval of the effect on {measure} ({effect}) excludes {null} is {probability}.</source>
        <translation>{participants}、各条件の各刺激値につき{trials}試行とすると、{measure}への効果（{effect}）の{level}信用区間が{null}を含まない確率は{probability}である。</translation>
    </message>
    <message>
        <source>The stimuli and the variation between people are taken from an earlier study of {count} participants, and each participant&apos;s estimates are approximated as normal.</source>
        <translation>刺激と個人差は参加者{count}人の先行研究にもとづき、各参加者の推定値は正規分布で近似した。</translation>
    </message>
    <message>
        <source>True effect</source>
        <translation>真の効果</translation>
    </message>
    <message>
        <source>This averages over the posterior of the effect, {estimate}, and counts either direction.</source>
        <translation>これは効果の事後分布（{estimate}）にわたる平均であり、どちらの方向の結果も数える。</translation>
    </message>
    <message>
        <source>As found</source>
        <translation>推定された効果</translation>
    </message>
    <message>
        <source>This assumes a true ratio of {size}.</source>
        <translation>真の比は{size}と仮定した。</translation>
    </message>
    <message>
        <source>This assumes a true difference of {size}.</source>
        <translation>真の差は{size}と仮定した。</translation>
    </message>
    <message>
        <source>It was truncated at {low} and {high}.</source>
        <translation>これを {low} と {high} で切断した。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was Beta(1, {power}), truncated at {upper}.</source>
        <translation>{symbol} の事前分布は Beta(1, {power}) とし、{upper} で切断した。</translation>
    </message>
    <message>
        <source>The prior of {symbol} was Beta(1, {power}).</source>
        <translation>{symbol} の事前分布は Beta(1, {power}) とした。</translation>
    </message>
    <message>
        <source>Duplicates were identified by rules that compare DOI, PMID, title, authors, journal, volume and pages.</source>
        <translation>重複は、DOI、PMID、タイトル、著者、掲載誌、巻、ページを照合する規則で特定した。</translation>
    </message>
    <message>
        <source>We confirmed {duplicates} by hand.</source>
        <translation>{duplicates}は目視で確認した。</translation>
    </message>
    <message>
        <source>Across all searches, we used Kakushin {version} to screen {records} by title and abstract.</source>
        <translation>すべての検索を合わせて、{records}のタイトルと抄録を Kakushin {version} でスクリーニングした。</translation>
    </message>
    <message>
        <source>We used Kakushin {version} to screen titles and abstracts.</source>
        <translation>タイトルと抄録のスクリーニングには Kakushin {version} を用いた。</translation>
    </message>
    <message>
        <source>We started from {records} already known to be relevant.</source>
        <translation>適合することが事前に分かっていた{records}を出発点とした。</translation>
    </message>
    <message>
        <source>We imported the judgement of {records} from an earlier screening{tools}.</source>
        <translation>{records}の判定は、以前のスクリーニング{tools}から取り込んだ。</translation>
    </message>
    <message>
        <source>The software presented {records} at random (seed {seed}).</source>
        <translation>{records}は無作為な順序（シード {seed}）で提示された。</translation>
    </message>
    <message>
        <source>We selected {records} by hand.</source>
        <translation>{records}は手作業で選んだ。</translation>
    </message>
    <message>
        <source>We read {records} in order of predicted relevance, as ranked by a linear support vector machine that used TF-IDF and latent semantic features and was retrained as judgements were made.</source>
        <translation>{records}は、予測された適合度の高い順に読んだ。順位は TF-IDF と潜在意味特徴に基づく線形サポートベクターマシンで付け、判定が増えるたびに学習し直した。</translation>
    </message>
    <message>
        <source>We skipped {records}, which we counted as unread.</source>
        <translation>{records}はスキップし、未読として数えた。</translation>
    </message>
    <message>
        <source>{number} record</source>
        <translation>レコード {number} 件</translation>
    </message>
    <message>
        <source>{number} records</source>
        <translation>レコード {number} 件</translation>
    </message>
    <message>
        <source>{number} report</source>
        <translation>報告 {number} 件</translation>
    </message>
    <message>
        <source>{number} reports</source>
        <translation>報告 {number} 件</translation>
    </message>
    <message>
        <source>{number} study</source>
        <translation>研究 {number} 件</translation>
    </message>
    <message>
        <source>{number} studies</source>
        <translation>研究 {number} 件</translation>
    </message>
    <message>
        <source>{number} duplicate</source>
        <translation>重複 {number} 件</translation>
    </message>
    <message>
        <source>{number} duplicates</source>
        <translation>重複 {number} 件</translation>
    </message>
    <message>
        <source>{number} conflict</source>
        <translation>不一致 {number} 件</translation>
    </message>
    <message>
        <source>{number} conflicts</source>
        <translation>不一致 {number} 件</translation>
    </message>
    <message>
        <source>{studies} described in {reports}</source>
        <translation>{studies}（{reports}）</translation>
    </message>
    <message>
        <source>“{criterion}”</source>
        <translation>「{criterion}」</translation>
    </message>
    <message>
        <source>The original search</source>
        <translation>初回検索</translation>
    </message>
    <message>
        <source>The searches before the latest update</source>
        <translation>最新の更新より前の検索</translation>
    </message>
    <message>
        <source>The inclusion criterion was {criterion}.</source>
        <translation>選択基準は{criterion}とした。</translation>
    </message>
    <message>
        <source>{searches} identified {records}.</source>
        <translation>{searches}で{records}を特定した。</translation>
    </message>
    <message>
        <source>{searches} identified {records} in databases and registers and {other_records} by other methods.</source>
        <translation>{searches}では、データベースとレジスターから{records}を、その他の方法で{other_records}を特定した。</translation>
    </message>
    <message>
        <source>A filter removed {records}.</source>
        <translation>フィルターで{records}を除いた。</translation>
    </message>
    <message>
        <source>After removing {duplicates}, we screened {records} and excluded {count}.</source>
        <translation>{duplicates}を除いた後、{records}をスクリーニングし、{count} 件を除外した。</translation>
    </message>
    <message>
        <source>We left {records} unread.</source>
        <translation>{records}は未読のまま残した。</translation>
    </message>
    <message>
        <source>We sought {reports}, could not retrieve {missing} and assessed {assessed} in full text.</source>
        <translation>{reports}の入手を試み、入手できなかった {missing} 件を除き、{assessed} 件の全文を評価した。</translation>
    </message>
    <message>
        <source>We sought {reports} and assessed {assessed} in full text.</source>
        <translation>{reports}の入手を試み、{assessed} 件の全文を評価した。</translation>
    </message>
    <message>
        <source>We have yet to assess {reports}.</source>
        <translation>{reports}は評価待ちである。</translation>
    </message>
    <message>
        <source>We excluded {reports} ({reasons}).</source>
        <translation>{reports}を除外した（{reasons}）。</translation>
    </message>
    <message>
        <source>We kept {records} for full-text assessment.</source>
        <translation>{records}を全文評価の対象として残した。</translation>
    </message>
    <message>
        <source>We included {items}.</source>
        <translation>{items}を採用した。</translation>
    </message>
    <message>
        <source>The search</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>The searches</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>The update added {studies} and {reports}, for a total of {total}.</source>
        <translation>更新により{studies}と{reports}が加わり、合計は{total}となった。</translation>
    </message>
    <message>
        <source>The inclusion criteria were {criteria}.</source>
        <translation>選択基準は{criteria}とした。</translation>
    </message>
    <message>
        <source>We screened {records} and excluded {count}.</source>
        <translation>{records}をスクリーニングし、{count} 件を除外した。</translation>
    </message>
    <message>
        <source>We excluded {reports}.</source>
        <translation>{reports}を除外した。</translation>
    </message>
    <message>
        <source>The update</source>
        <translation>更新検索</translation>
    </message>
    <message>
        <source>The latest update</source>
        <translation>最新の更新検索</translation>
    </message>
    <message>
        <source>The update added {reports} but no new study, for a total of {total}.</source>
        <translation>更新により{reports}が加わったが新しい研究はなく、合計は{total}となった。</translation>
    </message>
    <message>
        <source>The update added no study.</source>
        <translation>更新で加わった研究はなかった。</translation>
    </message>
    <message>
        <source>We removed {duplicates}.</source>
        <translation>{duplicates}を除いた。</translation>
    </message>
    <message>
        <source>We screened {records} and excluded none.</source>
        <translation>{records}をスクリーニングし、除外したものはなかった。</translation>
    </message>
    <message>
        <source>{first} and {second} both judged {items} and disagreed on {count}.</source>
        <translation>{items}は {first} と {second} の両名が判定し、{count} 件で判定が分かれた。</translation>
    </message>
    <message>
        <source>We resolved {conflicts} by comparing the judgements and recording a final decision.</source>
        <translation>{conflicts}は、判定を照合したうえで最終判定を記録して解決した。</translation>
    </message>
    <message>
        <source>We have yet to resolve {conflicts}; until then, a record is kept if any reviewer kept it.</source>
        <translation>{conflicts}は未解決であり、解決するまでは、いずれかのレビュアーが残したレコードを残している。</translation>
    </message>
    <message>
        <source>The screening was done by {names}.</source>
        <translation>スクリーニングは {names} が担当した。</translation>
    </message>
    <message>
        <source>{first} and {second} both judged {items} independently and disagreed on {count}.</source>
        <translation>{items}は {first} と {second} が独立に判定し、{count} 件で判定が分かれた。</translation>
    </message>
    <message>
        <source>{first} and {second} both judged {items} independently, with no disagreement.</source>
        <translation>{items}は {first} と {second} が独立に判定し、不一致はなかった。</translation>
    </message>
    <message>
        <source>Full texts were assessed by one reviewer, {name}.</source>
        <translation>全文の評価は {name} が単独で行った。</translation>
    </message>
    <message>
        <source>Full texts were assessed by {names}.</source>
        <translation>全文の評価は {names} が行った。</translation>
    </message>
    <message>
        <source>Importing replaces the present curves.</source>
        <translation>読み込むと現在の曲線は置き換えられます。</translation>
    </message>
    <message>
        <source>The selected row in words</source>
        <translation>選択した行の説明</translation>
    </message>
    <message>
        <source>Copy results</source>
        <translation>結果をコピー</translation>
    </message>
    <message>
        <source>Copy a sentence for each row, including the expanded ones.</source>
        <translation>展開した行も含め、各行の文をコピーします。</translation>
    </message>
    <message>
        <source>Copy methods</source>
        <translation>方法をコピー</translation>
    </message>
    <message>
        <source>Share {symbol} across {factor}</source>
        <translation>{symbol} を {factor} の水準間で共通にする</translation>
    </message>
    <message>
        <source>Assume that this factor has no effect on this parameter. The other estimates become more precise.</source>
        <translation>この要因はこのパラメータに効果をもたないと仮定します。ほかの推定値の精度が上がります。</translation>
    </message>
    <message>
        <source>Evidence and shared parameters</source>
        <translation>証拠と共通パラメータ</translation>
    </message>
    <message>
        <source>Each contrast then also has the probability of being smaller than this, in either direction.</source>
        <translation>各対比について、いずれの向きにもこの値より小さい確率を示します。</translation>
    </message>
    <message>
        <source>Smallest effect of interest</source>
        <translation>最小関心効果量</translation>
    </message>
    <message>
        <source>Shared across</source>
        <translation>共通にする要因</translation>
    </message>
    <message>
        <source>a ratio, such as 1.1</source>
        <translation>比（例: 1.1）</translation>
    </message>
    <message>
        <source>a difference</source>
        <translation>差</translation>
    </message>
    <message>
        <source>Cell estimates</source>
        <translation>セルの推定値</translation>
    </message>
    <message>
        <source>Individual contrasts</source>
        <translation>個人の対比</translation>
    </message>
    <message>
        <source>“Unpooled” uses only a curve&apos;s own data. “Partially pooled” also uses the other curves.</source>
        <translation>「プーリングなし」はその曲線のデータだけを、「部分プーリング」はほかの曲線の情報も使った値です。</translation>
    </message>
    <message>
        <source>Each point is a participant, and is open if the group model supplied the estimate. The line is the model&apos;s, and the band its credible interval.</source>
        <translation>点は各参加者で、白抜きは集団モデルで補った推定値です。線はモデルの推定、帯はその確信区間です。</translation>
    </message>
    <message>
        <source>The plot or table to show. Selecting a row shows its plot.</source>
        <translation>表示する図または表です。行を選ぶと、その行の図が表示されます。</translation>
    </message>
    <message>
        <source>Open this plot in the figure editor.</source>
        <translation>この図を図の編集画面で開きます。</translation>
    </message>
    <message>
        <source>Small marks are the participants&apos; own estimates. Large marks are the group&apos;s.</source>
        <translation>小さい印は各参加者の推定値、大きい印は集団の推定値です。</translation>
    </message>
    <message>
        <source>Trend and law</source>
        <translation>傾向と法則</translation>
    </message>
    <message>
        <source>Curves and cell estimates</source>
        <translation>曲線とセルの推定値</translation>
    </message>
    <message>
        <source>Random effects and individual estimates</source>
        <translation>変量効果と個人の推定値</translation>
    </message>
    <message>
        <source>Type or paste each curve&apos;s participant and levels.</source>
        <translation>各曲線の参加者と水準を入力するか貼り付けます。</translation>
    </message>
    <message>
        <source>The effect that the new study is to show.</source>
        <translation>新しい研究で示したい効果です。</translation>
    </message>
    <message>
        <source>A difference or a ratio, as in the results. Leave blank for the effect found, with its uncertainty.</source>
        <translation>結果と同じく、差または比で入力します。空欄にすると、推定された効果をその不確かさとともに使います。</translation>
    </message>
    <message>
        <source>In all groups together. Leave blank for the fewest that reach the target.</source>
        <translation>全群の合計です。空欄にすると、目標に達する最少の人数になります。</translation>
    </message>
    <message>
        <source>For each participant, at each stimulus level in each condition. Leave blank for the present number.</source>
        <translation>参加者1人の、各条件の各刺激値での試行数です。空欄にすると、現在の試行数になります。</translation>
    </message>
    <message>
        <source>Target (%)</source>
        <translation>目標 (%)</translation>
    </message>
    <message>
        <source>The required probability that the new study&apos;s credible interval excludes the null value.</source>
        <translation>新しい研究の信用区間が帰無値を含まない確率の目標です。</translation>
    </message>
    <message>
        <source>Include in exports</source>
        <translation>書き出しに含める</translation>
    </message>
    <message>
        <source>Add the plan to the report and the workbook.</source>
        <translation>計画をレポートとブックに加えます。</translation>
    </message>
    <message>
        <source>The plan in words</source>
        <translation>計画の文章</translation>
    </message>
    <message>
        <source>Copy plan</source>
        <translation>計画をコピー</translation>
    </message>
    <message>
        <source>Copy the text for a preregistration.</source>
        <translation>事前登録用の文章をコピーします。</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>編集…</translation>
    </message>
    <message>
        <source>Type the criteria once. They stay in view, and supply the reasons for exclusion.</source>
        <translation>一度入力した基準は常に表示され、除外理由の選択肢になります。</translation>
    </message>
    <message>
        <source>Which reports to list.</source>
        <translation>一覧に表示する報告を選びます。</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>報告</translation>
    </message>
    <message>
        <source>Export studies…</source>
        <translation>研究の一覧を書き出し…</translation>
    </message>
    <message>
        <source>The tables of included and excluded studies.</source>
        <translation>採用した研究と除外した研究の表です。</translation>
    </message>
    <message>
        <source>{done} of {total} reports done</source>
        <translation>{total} 件中 {done} 件が完了</translation>
    </message>
    <message>
        <source>All reports</source>
        <translation>すべての報告</translation>
    </message>
    <message>
        <source>Your assessment</source>
        <translation>自分の評価</translation>
    </message>
    <message>
        <source>Choose another report&apos;s study to group the two, or clear the name to ungroup this report.</source>
        <translation>別の報告の研究を選ぶと、同じ研究にまとめます。名前を消すと、この報告をまとまりから外します。</translation>
    </message>
    <message>
        <source>Open PDF</source>
        <translation>PDF を開く</translation>
    </message>
    <message>
        <source>Open the linked file in your viewer (O).</source>
        <translation>リンクしたファイルを普段のビューアーで開きます（O）。</translation>
    </message>
    <message>
        <source>Link PDF…</source>
        <translation>PDF をリンク…</translation>
    </message>
    <message>
        <source>Choose this report&apos;s PDF file (L).</source>
        <translation>この報告の PDF ファイルを選びます（L）。</translation>
    </message>
    <message>
        <source>Unlink</source>
        <translation>リンクを解除</translation>
    </message>
    <message>
        <source>Link PDF</source>
        <translation>PDF のリンク</translation>
    </message>
    <message>
        <source>There is no report in this list.</source>
        <translation>この一覧に報告はありません。</translation>
    </message>
    <message>
        <source>No PDF is linked.</source>
        <translation>PDF はリンクされていません。</translation>
    </message>
    <message>
        <source>Include in review</source>
        <translation>採用する</translation>
    </message>
    <message>
        <source>No program on this computer could open {url}.</source>
        <translation>{url} を開けるプログラムがこのコンピューターにありません。</translation>
    </message>
    <message>
        <source>For full texts that were assessed elsewhere. The Full text page replaces these totals.</source>
        <translation>全文を別の場所で評価した場合に入力します。全文ページで評価を終えると、その件数に置き換わります。</translation>
    </message>
    <message>
        <source>Count all searches together</source>
        <translation>すべての検索を合算する</translation>
    </message>
    <message>
        <source>For a search that was rerun before publication, so that the review has no previous version.</source>
        <translation>出版前に検索をやり直しただけで、レビューに旧版がない場合に使います。</translation>
    </message>
    <message>
        <source>Typed full-text totals</source>
        <translation>全文評価の件数を手入力</translation>
    </message>
    <message>
        <source>Searches</source>
        <translation>検索記録</translation>
    </message>
    <message>
        <source>Open it in your browser (O).</source>
        <translation>ブラウザーで開きます（O）。</translation>
    </message>
    <message>
        <source>Found by: {sources}</source>
        <translation>情報源: {sources}</translation>
    </message>
    <message>
        <source>From {file}</source>
        <translation>{file} のレコード</translation>
    </message>
    <message>
        <source>New in {update}</source>
        <translation>{update} の新規分</translation>
    </message>
    <message>
        <source>Looking back. A grade corrects this record, and → goes forward.</source>
        <translation>前のレコードです。判定すると訂正され、→ で先に進みます。</translation>
    </message>
    <message>
        <source>Judged: {judged} of {size}.</source>
        <translation>{size} 件中 {judged} 件を判定済み。</translation>
    </message>
    <message>
        <source>Every record is judged. Assess those that you kept on the Full text page. Report, at the foot of the window, writes the methods.</source>
        <translation>すべてのレコードを判定しました。残したレコードは全文ページで評価します。方法の段落は、ウィンドウ下部のレポートで書き出せます。</translation>
    </message>
    <message>
        <source>Preparing the ranking… {percent}. Until then, records come at random.</source>
        <translation>順位付けを準備しています… {percent}。それまでは無作為に表示します。</translation>
    </message>
    <message>
        <source>The sample counts only as far as the first skipped record.</source>
        <translation>標本になるのは、最初に後回しにしたレコードの手前までです。</translation>
    </message>
    <message>
        <source>Yellow words count for this record, and dotted red ones against it.</source>
        <translation>黄色の語は関連ありの、赤い点線の語は関連なしの手がかりです。</translation>
    </message>
    <message>
        <source>Import an update…</source>
        <translation>更新検索を読み込み…</translation>
    </message>
    <message>
        <source>Add the exports of a later search. Its new records get their own queue.</source>
        <translation>後日の検索結果を追加します。新しいレコードだけを順に判定できます。</translation>
    </message>
    <message>
        <source>Export search log…</source>
        <translation>検索記録を書き出し…</translation>
    </message>
    <message>
        <source>Every search with its strategy, as the appendix that PRISMA-S asks for.</source>
        <translation>すべての検索と検索式を、PRISMA-S に沿った付録として書き出します。</translation>
    </message>
    <message>
        <source>The share of this collection&apos;s relevant records that you want to be sure of having found.</source>
        <translation>このコレクションの関連文献のうち、確実に見つけておきたい割合です。</translation>
    </message>
    <message>
        <source>The plot appears with the first judgement.</source>
        <translation>最初の判定をすると図が表示されます。</translation>
    </message>
    <message>
        <source>Hits: the records that the line finds. Relevant: those of them that were judged relevant.</source>
        <translation>該当数：その行で検索されるレコード数。関連あり：そのうち関連ありと判定されたレコード数。</translation>
    </message>
    <message>
        <source>Paste a strategy from PubMed, Ovid, Scopus or Web of Science, or type one, a search to a line:</source>
        <translation>PubMed、Ovid、Scopus、Web of Science の検索戦略を貼り付けるか、1 行に 1 つずつ検索式を入力してください：</translation>
    </message>
    <message>
        <source>Terms that would widen each block: the records that they add, the known relevant ones among those, and how many relevant ones a model of the judgements expects.</source>
        <translation>各ブロックを広げる語の候補です。増えるレコード数、そのうち既知の関連レコード数、判定から学習したモデルが見込む関連レコード数を示します。</translation>
    </message>
    <message>
        <source>Accept (A)</source>
        <translation>採用 (A)</translation>
    </message>
    <message>
        <source>Add the term to its block.</source>
        <translation>この語をブロックに加えます。</translation>
    </message>
    <message>
        <source>Reject (R)</source>
        <translation>却下 (R)</translation>
    </message>
    <message>
        <source>Do not offer the term again.</source>
        <translation>この語を今後は候補に出しません。</translation>
    </message>
    <message>
        <source>Offer rejected terms again</source>
        <translation>却下した語を候補に戻す</translation>
    </message>
    <message>
        <source>No term would add to these blocks.</source>
        <translation>これらのブロックに加えられる語はありません。</translation>
    </message>
    <message>
        <source>Engines differ in their wildcards, and in the order of AND and OR. The tags usually tell which it is.</source>
        <translation>ワイルドカードや AND と OR の優先順位はデータベースごとに異なります。通常はタグから判別できます。</translation>
    </message>
    <message>
        <source>Records judged relevant that the strategy does not find. Double-click one to read it.</source>
        <translation>関連ありと判定されたのに検索されないレコードです。ダブルクリックで読めます。</translation>
    </message>
    <message>
        <source>What the result would lose without each term alone. A term that adds nothing here may elsewhere.</source>
        <translation>各語だけを除いたときに失われるレコードです。ここで追加のない語も、ほかでは役立つことがあります。</translation>
    </message>
    <message>
        <source>Suggest</source>
        <translation>提案</translation>
    </message>
    <message>
        <source>Replace the strategy with blocks learned from the judgements. Undo brings it back.</source>
        <translation>検索戦略を、判定から学習したブロックで置き換えます。「元に戻す」で復元できます。</translation>
    </message>
    <message>
        <source>Edit the strategy</source>
        <translation>検索戦略の編集</translation>
    </message>
    <message>
        <source>Accept a term</source>
        <translation>検索語の採用</translation>
    </message>
    <message>
        <source>Reject a term</source>
        <translation>検索語の却下</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>検索漏れ</translation>
    </message>
    <message>
        <source>Sensitive</source>
        <translation>再現率重視</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>バランス重視</translation>
    </message>
    <message>
        <source>Precise</source>
        <translation>適合率重視</translation>
    </message>
    <message>
        <source>Suggesting a strategy…</source>
        <translation>検索戦略を作成しています…</translation>
    </message>
    <message>
        <source>Suggest a strategy</source>
        <translation>検索戦略の提案</translation>
    </message>
    <message>
        <source>A block is worth keeping if the reading that it saves outweighs the relevant records that it loses.</source>
        <translation>省ける読む手間が、失う関連レコードを上回るブロックは残す価値があります。</translation>
    </message>
    <message>
        <source>The plot appears once the last line can be read.</source>
        <translation>最終行を読み取れると図を表示します。</translation>
    </message>
    <message>
        <source>Make the blocks the classifiers, and show which of their combinations are worth reading.</source>
        <translation>ブロックを分類子にして、どの組み合わせが読むに値するかを表示します。</translation>
    </message>
    <message>
        <source>Save the records that the strategy finds, and any others that were judged relevant.</source>
        <translation>検索戦略で検索されるレコードと、そのほかの関連ありと判定されたレコードを保存します。</translation>
    </message>
    <message>
        <source>The query appears once the last line can be read.</source>
        <translation>最終行を読み取れると検索式を表示します。</translation>
    </message>
    <message>
        <source>The plots appear once there is a sample.</source>
        <translation>標本ができると図が表示されます。</translation>
    </message>
    <message>
        <source>&amp;Import</source>
        <translation>読み込み(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>書き出し(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Examples (simulated data)</source>
        <translation>例（模擬データ）(&amp;E)</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>編集(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>Counts or trials…</source>
        <translation>度数または試行…</translation>
    </message>
    <message>
        <source>A folder of counts or trials…</source>
        <translation>度数または試行のフォルダー…</translation>
    </message>
    <message>
        <source>Category table…</source>
        <translation>カテゴリー表…</translation>
    </message>
    <message>
        <source>Records…</source>
        <translation>レコード…</translation>
    </message>
    <message>
        <source>An update of the search…</source>
        <translation>更新検索…</translation>
    </message>
    <message>
        <source>Known relevant papers…</source>
        <translation>既知の関連文献…</translation>
    </message>
    <message>
        <source>Table on the clipboard…</source>
        <translation>クリップボードの表…</translation>
    </message>
    <message>
        <source>Figure…</source>
        <translation>図…</translation>
    </message>
    <message>
        <source>Results…</source>
        <translation>結果…</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>レポート…</translation>
    </message>
    <message>
        <source>Retrieved records…</source>
        <translation>検索したレコード…</translation>
    </message>
    <message>
        <source>All judgements…</source>
        <translation>すべての判定…</translation>
    </message>
    <message>
        <source>Included and excluded studies…</source>
        <translation>採用・除外した研究…</translation>
    </message>
    <message>
        <source>Search log (PRISMA-S)…</source>
        <translation>検索記録（PRISMA-S）…</translation>
    </message>
    <message>
        <source>A psychometric function</source>
        <translation>精神測定関数の例</translation>
    </message>
    <message>
        <source>Forced choice in three conditions</source>
        <translation>3 条件の強制選択</translation>
    </message>
    <message>
        <source>A study of eight participants</source>
        <translation>参加者 8 人の研究</translation>
    </message>
    <message>
        <source>A signal detection study</source>
        <translation>信号検出の研究</translation>
    </message>
    <message>
        <source>The library search of Table 5.2</source>
        <translation>表 5.2 の図書館の文献検索</translation>
    </message>
    <message>
        <source>Screening records</source>
        <translation>レコードのスクリーニング</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新規(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近使ったプロジェクト(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>元に戻す(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>やり直す(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>切り取り(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>コピー(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>貼り付け(&amp;P)</translation>
    </message>
    <message>
        <source>Copy &amp;figure</source>
        <translation>図をコピー(&amp;F)</translation>
    </message>
    <message>
        <source>Find &amp;duplicate records…</source>
        <translation>重複レコードを探す(&amp;D)…</translation>
    </message>
    <message>
        <source>Psychometric function</source>
        <translation>精神測定関数</translation>
    </message>
    <message>
        <source>Retrieval decisions</source>
        <translation>検索の決定</translation>
    </message>
    <message>
        <source>&amp;Language (言語)</source>
        <translation>言語 (Language)(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>テーマ(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Reading the plots</source>
        <translation>グラフの読み方(&amp;R)</translation>
    </message>
    <message>
        <source>Show the error &amp;log</source>
        <translation>エラーログを表示(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;About Kakushin</source>
        <translation>Kakushin について(&amp;A)</translation>
    </message>
    <message>
        <source>No recent projects</source>
        <translation>最近使ったプロジェクトはありません</translation>
    </message>
    <message>
        <source>Something went wrong inside Kakushin. Your project is still open, and you can save it.</source>
        <translation>Kakushin の内部で問題が起きました。プロジェクトは開いたままで、保存できます。</translation>
    </message>
    <message>
        <source>The details were written to {path}</source>
        <translation>詳細は次のファイルに記録しました: {path}</translation>
    </message>
    <message>
        <source>Copy details</source>
        <translation>詳細をコピー</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel ブック</translation>
    </message>
    <message>
        <source>Export results</source>
        <translation>結果の書き出し</translation>
    </message>
    <message>
        <source>Export the posterior</source>
        <translation>事後分布の書き出し</translation>
    </message>
    <message>
        <source>Export a report</source>
        <translation>レポートの書き出し</translation>
    </message>
    <message>
        <source>Export the retrieved records</source>
        <translation>検索したレコードの書き出し</translation>
    </message>
    <message>
        <source>Export the strategy&apos;s records</source>
        <translation>検索戦略のレコードの書き出し</translation>
    </message>
    <message>
        <source>Export all judgements</source>
        <translation>すべての判定の書き出し</translation>
    </message>
    <message>
        <source>Export the studies</source>
        <translation>研究の一覧の書き出し</translation>
    </message>
    <message>
        <source>Export the search log</source>
        <translation>検索記録の書き出し</translation>
    </message>
    <message>
        <source>Reading the plots</source>
        <translation>グラフの読み方</translation>
    </message>
    <message>
        <source>The error log is {path}</source>
        <translation>エラーログの場所: {path}</translation>
    </message>
    <message>
        <source>Many curves could have produced your counts. The posterior says how probable each one is, given the data. A 95% credible interval holds the true value with probability 95%, if the model is right. More trials make it narrower.</source>
        <translation>同じ度数を生みうる曲線はたくさんあります。事後分布は、データを得たうえで、それぞれの曲線がどれほど確からしいかを表します。モデルが正しければ、95% 確信区間は 95% の確率で真の値を含みます。試行を増やすと区間は狭くなります。</translation>
    </message>
    <message>
        <source>Each point is one curve: μ is its midpoint (the point of subjective equality, PSE) and σ its spread. Brighter points are more probable. The solid outline holds 50% of the probability, the dashed one 95%, and the cross is the estimate. The plots above and beside it show μ and σ alone, with the credible interval shaded. Scroll to zoom, and double-click to zoom out.</source>
        <translation>図の各点が一本の曲線にあたります。μ はその中点（主観的等価点、PSE）、σ は広がりです。明るい点ほど確からしく、実線の内側に確率の 50%、破線の内側に 95% が入ります。十字は推定値です。上と横のグラフは μ と σ それぞれの分布で、塗った部分が確信区間です。スクロールで拡大し、ダブルクリックで元に戻せます。</translation>
    </message>
    <message>
        <source>Dots are your proportions, larger for more trials. The line is the average curve, and the band is its credible interval. The short bar is the threshold&apos;s interval. The triangle marks the level whose next answer would tell the most. The just noticeable difference (JND) is 0.67449 σ.</source>
        <translation>点は観測された割合で、試行が多いほど大きく描かれます。線は平均の曲線、帯はその確信区間、短い横棒は閾値の確信区間です。三角は、次の反応から最も多くの情報が得られる刺激値を示します。丁度可知差異（JND）は 0.67449 σ です。</translation>
    </message>
    <message>
        <source>Three answers, four answers and simultaneity</source>
        <translation>3件法、4件法、同時性判断</translation>
    </message>
    <message>
        <source>An observer answers “equal” or “same” when the difference seems smaller than a criterion C. μ is the centre of that window, 2C is its width, and σ is how blurred its edges are.</source>
        <translation>観察者は、差が判断基準 C より小さく感じられるとき「等しい」または「同じ」と答えます。μ はその窓の中心、2C は窓の幅、σ は端のぼやけ具合です。</translation>
    </message>
    <message>
        <source>The sensitivity d′ is how far apart the responses to noise and to the signal are, in SDs; 0 is chance. The criterion c is where the answer turns to “yes”: above 0 is cautious, and below 0 is liberal. The ROC shows the observed hit and false-alarm rates with their credible region, and the rates that the same d′ would give with other criteria.</source>
        <translation>感度 d′ は、ノイズと信号に対する内的反応が標準偏差いくつ分離れているかを表し、0 は偶然の水準です。判断基準 c は答えが「はい」に変わる位置で、正なら慎重、負なら「はい」寄りです。ROC には、観測されたヒット率と誤警報率、その確信領域、そして同じ d′ で判断基準を変えたときの率が示されます。</translation>
    </message>
    <message>
        <source>Priors</source>
        <translation>事前分布</translation>
    </message>
    <message>
        <source>The prior is what is assumed before the data. The default is flat around your levels, and allows shallower and more distant curves too. Choose your own under “Grid and prior”; it is drawn dashed. The Prior column says how much of a result comes from it. A result that the data cannot fix is shown as a bound, or not at all.</source>
        <translation>事前分布は、データを見る前に仮定する分布です。既定では刺激値のまわりで平坦で、より緩やかな曲線や離れた曲線も許します。「格子と事前分布」で自分で指定でき、指定したものは破線で描かれます。「事前分布」の列は、結果のうち事前分布に由来する割合を示します。データから定まらない結果は、限界だけを示すか、表示しません。</translation>
    </message>
    <message>
        <source>γ is how often the observer says yes or guesses right with no signal. λ is how often they slip on an easy trial. η is how much their performance drifts from block to block; 0 means not at all.</source>
        <translation>γ は、信号がなくても「はい」と答える、または偶然に正答する割合です。λ は、易しい試行でうっかり誤る割合です。η は、ブロックごとの成績の揺れの大きさで、0 なら揺れはありません。</translation>
    </message>
    <message>
        <source>Each dot is one curve&apos;s estimate, and its bar the credible interval. A dotted bar is only a bound. Do not judge a difference by whether bars overlap; compare the two instead.</source>
        <translation>点は各曲線の推定値、棒は確信区間です。点線の棒は上限または下限だけを示します。差の有無は棒の重なりで判断せず、2つを比較してください。</translation>
    </message>
    <message>
        <source>These are the posteriors of the difference in threshold and of the ratio of JNDs. The dark line means no difference. P(larger) is the probability that the second condition&apos;s value is the larger.</source>
        <translation>閾値の差と丁度可知差異の比の事後分布です。濃い縦線は差がないことを表します。P(大きい) は、二つ目の条件の値のほうが大きい確率です。</translation>
    </message>
    <message>
        <source>Importing raw files</source>
        <translation>生データの読み込み</translation>
    </message>
    <message>
        <source>Group and effects</source>
        <translation>集団と効果</translation>
    </message>
    <message>
        <source>Each row is the effect of one factor on one measure, with its interval and its Bayes factor. BF₁₀ is how many times better the data are predicted with the effect than without it, and BF₀₁ the reverse. Between 1/3 and 3 the data decide nothing. Expand a row for its contrasts. With several participants the rows speak of people in general; with one observer, of that observer alone.</source>
        <translation>各行は、1 つの指標に対する 1 つの要因の効果と、その区間、ベイズファクターです。BF₁₀ は、効果があるモデルがないモデルの何倍よくデータを予測するかを表し、BF₀₁ はその逆です。1/3 から 3 の間では、どちらとも言えません。行を展開すると対比が表示されます。参加者が複数なら人一般について、観察者が 1 人ならその観察者だけについての結果です。</translation>
    </message>
    <message>
        <source>Checking the textbook</source>
        <translation>教科書の計算を確かめる</translation>
    </message>
    <message>
        <source>Importing records</source>
        <translation>レコードの読み込み</translation>
    </message>
    <message>
        <source>Search strategies</source>
        <translation>検索戦略</translation>
    </message>
    <message>
        <source>Figure in the toolbar opens the figure that a paper would print; right-click a plot for that plot alone. Click a panel in the preview to change its axes and legend. What you change is saved in the project, follows the data, and appears in the report.</source>
        <translation>ツールバーの「図」で、論文にそのまま載せられる図が開きます。グラフを右クリックすると、そのグラフだけを扱えます。プレビューのパネルをクリックすると、軸や凡例を変更できます。変更した図はプロジェクトに保存され、データに合わせて更新され、レポートにも載ります。</translation>
    </message>
    <message>
        <source>No error has been logged. The log would be {path}</source>
        <translation>記録されたエラーはありません。ログの場所: {path}</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>フォルダーを開く</translation>
    </message>
    <message>
        <source>Bayesian analysis of counts: psychometric functions and retrieval decisions.</source>
        <translation>度数のベイズ分析: 精神測定関数と検索の決定。</translation>
    </message>
    <message>
        <source>New files: {count}.</source>
        <translation>新しいファイル: {count}個。</translation>
    </message>
    <message>
        <source>Resolve the conflicts between reviewers.</source>
        <translation>レビュアー間の不一致を解決します。</translation>
    </message>
    <message>
        <source>Assess the full text of each record that screening included.</source>
        <translation>スクリーニングで採用した文献の全文を評価します。</translation>
    </message>
    <message>
        <source>The interface, such as Ovid.</source>
        <translation>Ovid などの検索システムです。</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Import a folder of counts or trials</source>
        <translation>度数または試行のフォルダーを読み込む</translation>
    </message>
    <message>
        <source>The clipboard holds no text. Copy a table first.</source>
        <translation>クリップボードにテキストがありません。先に表をコピーしてください。</translation>
    </message>
    <message>
        <source>Nothing has been imported into this project yet.</source>
        <translation>このプロジェクトには、まだ何も読み込んでいません。</translation>
    </message>
    <message>
        <source>Review duplicates</source>
        <translation>重複の確認</translation>
    </message>
    <message>
        <source>Pairs merged: {same}. Pairs kept apart: {distinct}.</source>
        <translation>{same} 組を統合し、{distinct} 組を別の文献としました。</translation>
    </message>
    <message>
        <source>Undo the last change.</source>
        <translation>直前の変更を元に戻します。</translation>
    </message>
    <message>
        <source>Redo the last undone change.</source>
        <translation>元に戻した変更をやり直します。</translation>
    </message>
    <message>
        <source>Type or import some counts first.</source>
        <translation>先に度数を入力するか、読み込んでください。</translation>
    </message>
    <message>
        <source>Import the records of a database search first.</source>
        <translation>先にデータベースの検索結果を読み込んでください。</translation>
    </message>
    <message>
        <source>Import files</source>
        <translation>ファイルを読み込む</translation>
    </message>
    <message>
        <source>Read counts or trials from files.</source>
        <translation>度数または試行をファイルから読み込みます。</translation>
    </message>
    <message>
        <source>See every curve with its estimates.</source>
        <translation>すべての曲線と推定値を表示します。</translation>
    </message>
    <message>
        <source>Group results</source>
        <translation>集団の結果</translation>
    </message>
    <message>
        <source>Lay out a figure for a paper, and save it.</source>
        <translation>論文用の図を整えて保存します。</translation>
    </message>
    <message>
        <source>Read a database&apos;s export.</source>
        <translation>データベースから書き出したファイルを読み込みます。</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>レポート</translation>
    </message>
    <message>
        <source>Write the results and the methods to one file.</source>
        <translation>結果と方法を 1 つのファイルに書き出します。</translation>
    </message>
    <message>
        <source>Save the changes to “{name}”?</source>
        <translation>「{name}」の変更を保存しますか。</translation>
    </message>
    <message>
        <source>Comparing one observer&apos;s conditions needs counts in at least two of them.</source>
        <translation>1 人の観察者の条件を比較するには、2 つ以上の条件に度数が必要です。</translation>
    </message>
    <message>
        <source>The covariate “{name}” needs a column of participants.</source>
        <translation>共変量「{name}」には参加者の列が必要です。</translation>
    </message>
    <message>
        <source>One number for each participant, which could be a covariate: {names}.</source>
        <translation>参加者ごとに 1 つの数値なので、共変量にできます: {names}。</translation>
    </message>
    <message>
        <source>The project is damaged: a merge of duplicates names a record that does not exist.</source>
        <translation>プロジェクトが壊れています。重複の統合が、存在しないレコードを指しています。</translation>
    </message>
    <message>
        <source>reviewers</source>
        <translation>レビュアー</translation>
    </message>
    <message>
        <source>This is a Kakushin project, not a database&apos;s export. Open it, or merge it as a colleague&apos;s judgements.</source>
        <translation>これは Kakushin のプロジェクトで、データベースの出力ファイルではありません。開くか、共同レビュアーの判定として統合してください。</translation>
    </message>
    <message>
        <source>{name} has no records.</source>
        <translation>{name} にはレコードがありません。</translation>
    </message>
    <message>
        <source>{name} has no judgements.</source>
        <translation>{name} には判定がありません。</translation>
    </message>
    <message>
        <source>{name}: {matched} of {count} records matched.</source>
        <translation>{name}: {count} 件中 {matched} 件のレコードが一致しました。</translation>
    </message>
    <message>
        <source>{name} is about other records: only {matched} of its {count} are in this project. To add them as a search, import them as records.</source>
        <translation>{name} は別のレコードのファイルです。{count} 件のうち、このプロジェクトにあるのは {matched} 件だけです。検索結果として追加するには、レコードとして読み込んでください。</translation>
    </message>
    <message>
        <source>Judged records that this project lacks: {count} ({titles}). Import them, and merge the file again.</source>
        <translation>このプロジェクトにない判定済みレコード: {count} 件（{titles}）。それらを読み込んでから、もう一度ファイルを統合してください。</translation>
    </message>
    <message>
        <source>No column names the study&apos;s participants, who are {names}.</source>
        <translation>この実験の参加者（{names}）が書かれた列がありません。</translation>
    </message>
    <message>
        <source>A covariate is a number for each participant, so name the participants first.</source>
        <translation>共変量は参加者ごとの数値です。先に参加者を入力してください。</translation>
    </message>
    <message>
        <source>There are more cells than headers.</source>
        <translation>セルの数が見出しより多くなっています。</translation>
    </message>
    <message>
        <source>The table has no row for {names}.</source>
        <translation>表に {names} の行がありません。</translation>
    </message>
    <message>
        <source>The study has no participant {names}.</source>
        <translation>{names} はこの実験の参加者にいません。</translation>
    </message>
    <message>
        <source>Columns that are not read as covariates: {names}.</source>
        <translation>共変量として読み込まなかった列: {names}。</translation>
    </message>
    <message>
        <source>There is no column of numbers beside the participants in “{name}”.</source>
        <translation>参加者の列「{name}」のほかに、数値の列がありません。</translation>
    </message>
    <message>
        <source>“{name}” has no value for {names}.</source>
        <translation>「{name}」に {names} の値がありません。</translation>
    </message>
    <message>
        <source>Line {line}, “{name}”: {problem}</source>
        <translation>{line} 行目の「{name}」: {problem}</translation>
    </message>
    <message>
        <source>A covariate has one value for each participant, but “{name}” differs for “{participant}” in lines {first} and {second}.</source>
        <translation>共変量の値は参加者ごとに 1 つですが、「{participant}」の「{name}」が {first} 行目と {second} 行目で異なります。</translation>
    </message>
    <message>
        <source>The first row must name the columns, such as “participant” and “age”.</source>
        <translation>1 行目には「参加者」「年齢」などの列の見出しが必要です。</translation>
    </message>
    <message>
        <source>Covariate</source>
        <translation>共変量</translation>
    </message>
    <message>
        <source>A covariate needs one number for each participant.</source>
        <translation>共変量には、参加者ごとに 1 つの数値が必要です。</translation>
    </message>
    <message>
        <source>There are no such records to send.</source>
        <translation>送付できる該当レコードがありません。</translation>
    </message>
    <message>
        <source>The covariate {covariate} needs more than one participant.</source>
        <translation>共変量 {covariate} には 2 人以上の参加者が必要です。</translation>
    </message>
    <message>
        <source>The covariate {covariate} has no value for {participants}. Enter a value, or exclude the participant.</source>
        <translation>共変量 {covariate} に {participants} の値がありません。値を入力するか、その参加者を除外してください。</translation>
    </message>
    <message>
        <source>The covariate {covariate} is the same for every participant, so its effect cannot be estimated.</source>
        <translation>共変量 {covariate} は全参加者で同じ値のため、その効果は推定できません。</translation>
    </message>
    <message>
        <source>The covariate {covariate} is confounded with {names}: its values follow from theirs. Remove one of them.</source>
        <translation>共変量 {covariate} は {names} と交絡しており、その値がこれらから決まります。いずれかを除いてください。</translation>
    </message>
    <message>
        <source>How the effect of {factor} depends on the covariate {covariate} cannot be estimated: a level has too few participants with different values.</source>
        <translation>{factor} の効果が共変量 {covariate} にどう依存するかは推定できません。値の異なる参加者が少なすぎる水準があります。</translation>
    </message>
    <message>
        <source>Two covariates have the same name.</source>
        <translation>同じ名前の共変量が 2 つあります。</translation>
    </message>
    <message>
        <source>A prior scale or a smallest effect of interest must be a number above 0.</source>
        <translation>事前分布の尺度と関心のある最小効果量は、0 より大きい数値にしてください。</translation>
    </message>
    <message>
        <source>The covariate {covariate} of {participant} is not a finite number.</source>
        <translation>{participant} の共変量 {covariate} が有限の数値ではありません。</translation>
    </message>
    <message>
        <source>Laws</source>
        <translation>法則</translation>
    </message>
    <message>
        <source>Reviewers</source>
        <translation>レビュアー</translation>
    </message>
    <message>
        <source>Conflicts</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>Mean of the conditions</source>
        <translation>条件の平均</translation>
    </message>
    <message>
        <source>Fitted law</source>
        <translation>法則の当てはめ</translation>
    </message>
    <message>
        <source>Estimates by covariate</source>
        <translation>共変量と推定値</translation>
    </message>
    <message>
        <source>Points are single participants (n = {count}), and are open where the group model supplied an estimate. Lines are the model&apos;s, at the mean of any other covariate, and bands their {level} credible intervals.</source>
        <translation>点は各参加者（n = {count}）で、白抜きは集団モデルで推定値を補ったものを示す。線は他の共変量を平均に固定したときのモデルの推定、帯はその {level} 信用区間を示す。</translation>
    </message>
    <message>
        <source>Ratio of centres</source>
        <translation>中心の比</translation>
    </message>
    <message>
        <source>Ratio of thresholds</source>
        <translation>閾値の比</translation>
    </message>
    <message>
        <source>They had random slopes on {factors}.</source>
        <translation>{factors} についてはランダム傾きを含めた。</translation>
    </message>
    <message>
        <source>Latent factors with normal loadings, {count} in number, allowed further correlations between cells.</source>
        <translation>負荷量が正規分布に従う {count} 個の潜在因子により、セル間のさらなる相関を許容した。</translation>
    </message>
    <message>
        <source>Each repeat had a further normal effect of its own.</source>
        <translation>各繰り返しには、さらに固有の正規分布に従う効果を仮定した。</translation>
    </message>
    <message>
        <source>Each cell had its own residual SD, log-normal about the common one (SD {sd} in the natural logarithm).</source>
        <translation>各セルの残差 SD は、共通の SD を中心とする対数正規分布（自然対数での SD {sd}）に従うとした。</translation>
    </message>
    <message>
        <source>Each group had its own SDs, log-normal about the common ones (SD {sd} in the natural logarithm).</source>
        <translation>各群の SD は、共通の SD を中心とする対数正規分布（自然対数での SD {sd}）に従うとした。</translation>
    </message>
    <message>
        <source>In the slope on {factor}</source>
        <translation>{factor} に対する傾きの個人差</translation>
    </message>
    <message>
        <source>Between repeats</source>
        <translation>繰り返し間</translation>
    </message>
    <message>
        <source>{measure} against {factor}</source>
        <translation>{factor} に対する{measure}</translation>
    </message>
    <message>
        <source>The law cannot be fitted, because it needs three levels at which it is defined and has an estimate.</source>
        <translation>法則が定義され、推定値もある水準が 3 つに満たないため、当てはめられません。</translation>
    </message>
    <message>
        <source>It omits {factor} {levels}, where the law is undefined or there is no estimate.</source>
        <translation>{factor} {levels} は、法則が定義されないか推定値がないため除いています。</translation>
    </message>
    <message>
        <source>Each posterior draw of the cells was fitted by least squares, with weights inverse to the cells&apos; posterior variances and on a log scale for measures that are compared as ratios. A law was taken to miss the cells if the Mahalanobis distance from their posterior mean to the nearest law had p &lt; {level} among the draws centred on that law.</source>
        <translation>セルの事後標本ごとに、事後分散の逆数を重みとする最小二乗法で当てはめた（比で比較する指標は対数尺度）。事後平均から最も近い法則までのマハラノビス距離が、その法則を中心に置き直した事後標本の中で p &lt; {level} となる場合に、法則がセルから外れていると判断した。</translation>
    </message>
    <message>
        <source>Straight line</source>
        <translation>直線</translation>
    </message>
    <message>
        <source>Line in log x</source>
        <translation>x の対数に対する直線</translation>
    </message>
    <message>
        <source>Power law</source>
        <translation>べき法則</translation>
    </message>
    <message>
        <source>Equivalent noise (x is a variance)</source>
        <translation>等価ノイズ（x は分散）</translation>
    </message>
    <message>
        <source>Equivalent noise (x is an SD)</source>
        <translation>等価ノイズ（x は標準偏差）</translation>
    </message>
    <message>
        <source>Not fitted</source>
        <translation>当てはめ不可</translation>
    </message>
    <message>
        <source>The law cannot be fitted, because it needs estimates above 0.</source>
        <translation>この法則には 0 より大きい推定値が必要なため、当てはめられません。</translation>
    </message>
    <message>
        <source>The estimates are consistent with this law ({p}).</source>
        <translation>推定値はこの法則と矛盾しません（{p}）。</translation>
    </message>
    <message>
        <source>Law</source>
        <translation>法則</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>パラメータ</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>式</translation>
    </message>
    <message>
        <source>{subject}, as {formula}</source>
        <translation>{subject}、式 {formula}</translation>
    </message>
    <message>
        <source>The law misses the estimates, so it is only a rough summary: {names}.</source>
        <translation>法則が推定値から外れているため、おおまかな要約にとどまります: {names}。</translation>
    </message>
    <message>
        <source>The law y = {formula}, where x is {factor}, was fitted to each measure at each level of any other factor.</source>
        <translation>{factor} を x とする法則 y = {formula} を、他の要因の水準ごとに各指標へ当てはめた。</translation>
    </message>
    <message>
        <source>Misses</source>
        <translation>ずれあり</translation>
    </message>
    <message>
        <source>Consistent</source>
        <translation>矛盾なし</translation>
    </message>
    <message>
        <source>The law misses the estimates by more than their uncertainty ({p}).</source>
        <translation>法則は、推定値の不確かさを超えて外れています（{p}）。</translation>
    </message>
    <message>
        <source>The law misses the estimates by up to {error}, which is more than their uncertainty ({p}).</source>
        <translation>法則は推定値から最大 {error} 外れており、これは推定値の不確かさを超えています（{p}）。</translation>
    </message>
    <message>
        <source>intercept a</source>
        <translation>切片 a</translation>
    </message>
    <message>
        <source>slope b</source>
        <translation>傾き b</translation>
    </message>
    <message>
        <source>coefficient a</source>
        <translation>係数 a</translation>
    </message>
    <message>
        <source>exponent b</source>
        <translation>指数 b</translation>
    </message>
    <message>
        <source>equivalent noise</source>
        <translation>等価ノイズ</translation>
    </message>
    <message>
        <source>No measure depends on this factor.</source>
        <translation>この要因に依存する指標がありません。</translation>
    </message>
    <message>
        <source>Import position</source>
        <translation>取り込み順</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>要確認</translation>
    </message>
    <message>
        <source>Sure, not merged</source>
        <translation>確実（未統合）</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>統合済み</translation>
    </message>
    <message>
        <source>Different works</source>
        <translation>別の文献</translation>
    </message>
    <message>
        <source>Same DOI or PMID</source>
        <translation>DOI または PMID が一致</translation>
    </message>
    <message>
        <source>Same volume and pages</source>
        <translation>巻とページが一致</translation>
    </message>
    <message>
        <source>Same title</source>
        <translation>タイトルが一致</translation>
    </message>
    <message>
        <source>Similar titles</source>
        <translation>タイトルが類似</translation>
    </message>
    <message>
        <source>Same abstract</source>
        <translation>抄録が一致</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>一致の根拠</translation>
    </message>
    <message>
        <source>The table shows adjusted counts. The terms were chosen with the sample in view, so the relevant records that they find only for that reason ({count}) are moved to the category without those terms.</source>
        <translation>表の度数は補正後の値です。検索語は標本を見たうえで選ばれたため、そのためだけに見つかる関連文献（{count}件）は、その検索語を含まないカテゴリーに移しています。</translation>
    </message>
    <message>
        <source>This is {name}&apos;s copy. Screen its records, save, and send the file back.</source>
        <translation>これは {name} さん用のコピーです。レコードをスクリーニングして保存し、ファイルを返送してください。</translation>
    </message>
    <message>
        <source>Title and abstract</source>
        <translation>タイトル・抄録</translation>
    </message>
    <message>
        <source>Full text</source>
        <translation>全文</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Not retrieved</source>
        <translation>入手不可</translation>
    </message>
    <message>
        <source>This is {name}&apos;s copy. Assess the full texts, save, and send the file back.</source>
        <translation>これは {name} さん用のコピーです。全文を評価して保存し、ファイルを返送してください。</translation>
    </message>
    <message>
        <source>{first} and {second} disagreed on {disagreements} of the {count} records that both judged.</source>
        <translation>{first} と {second} の両者が判定した {count} 件のうち、不一致は {disagreements} 件であった。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>段階</translation>
    </message>
    <message>
        <source>First reviewer</source>
        <translation>レビュアー 1</translation>
    </message>
    <message>
        <source>Second reviewer</source>
        <translation>レビュアー 2</translation>
    </message>
    <message>
        <source>Judged by both</source>
        <translation>両者が判定</translation>
    </message>
    <message>
        <source>Disagreements</source>
        <translation>不一致数</translation>
    </message>
    <message>
        <source>Cohen&apos;s κ</source>
        <translation>Cohen の κ</translation>
    </message>
    <message>
        <source>Lower bound</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Upper bound</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Positive agreement</source>
        <translation>陽性一致率</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>一致度</translation>
    </message>
    <message>
        <source>Reviewer</source>
        <translation>レビュアー</translation>
    </message>
    <message>
        <source>Cohen&apos;s κ was {kappa} (95% credible interval {lower} to {upper}), and the positive agreement was {positive}.</source>
        <translation>Cohen の κ 係数は {kappa}（95% 信用区間 {lower}～{upper}）、陽性一致率は {positive} であった。</translation>
    </message>
    <message>
        <source>Conflicts resolved: {count}.</source>
        <translation>解決した不一致: {count} 件。</translation>
    </message>
    <message>
        <source>Open conflicts, in which a record is kept if any reviewer kept it: {count}.</source>
        <translation>未解決の不一致（いずれかのレビュアーが採用したレコードは採用として扱う）: {count} 件。</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>最終判定</translation>
    </message>
    <message>
        <source>Only block</source>
        <translation>唯一のブロック</translation>
    </message>
    <message>
        <source>Terms without a relevant hit seem to have been deleted, so the known records overstate recall. The estimate counts a record as missed if its terms find no other relevant record ({count}). Judge more records at random to narrow it.</source>
        <translation>関連文献にヒットしない検索語が削除されたようです。そのため、既知の文献だけでは再現率が過大になります。推定では、他の関連文献にヒットしない検索語だけで見つかる文献（{count}件）を漏れとして数えます。区間を狭めるには、無作為にさらに判定してください。</translation>
    </message>
    <message>
        <source>Precision, estimated from the random sample</source>
        <translation>適合率（無作為標本から推定）</translation>
    </message>
    <message>
        <source>Excluding line</source>
        <translation>除外した行</translation>
    </message>
    <message>
        <source>Unique hits</source>
        <translation>固有ヒット</translation>
    </message>
    <message>
        <source>Redundant</source>
        <translation>冗長</translation>
    </message>
    <message>
        <source>“{text}” is not a date such as 2026-03-31.</source>
        <translation>「{text}」は 2026-03-31 のような日付ではありません。</translation>
    </message>
    <message>
        <source>Different: {title}</source>
        <translation>別の文献: {title}</translation>
    </message>
    <message>
        <source>Merged: {title}</source>
        <translation>統合済み: {title}</translation>
    </message>
    <message>
        <source>Tick each pair that is one work. A merged record has one citation and the higher judgement. Untick a merged pair to restore both records, with their own judgements. Record numbers change either way.</source>
        <translation>同じ文献である組にチェックを入れてください。統合したレコードには、一方の書誌と高いほうの判定が残ります。統合済みの組のチェックを外すと、両方のレコードがそれぞれの判定とともに元に戻ります。どちらの場合もレコード番号は変わります。</translation>
    </message>
    <message>
        <source>&amp;Same work</source>
        <translation>同じ文献(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Different works</source>
        <translation>別の文献(&amp;D)</translation>
    </message>
    <message>
        <source>Keep both records, and do not offer this pair again. A merged record is restored.</source>
        <translation>両方のレコードを残し、この組を今後は候補にしません。統合済みのレコードは元に戻ります。</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>To merge: {same}. To keep apart: {distinct}. Undecided: {undecided}.</source>
        <translation>統合: {same} 組、別の文献: {distinct} 組、未決定: {undecided} 組</translation>
    </message>
    <message>
        <source>Keep the &amp;left citation</source>
        <translation>左の書誌を残す(&amp;L)</translation>
    </message>
    <message>
        <source>Keep the &amp;right citation</source>
        <translation>右の書誌を残す(&amp;R)</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>すべて選択</translation>
    </message>
    <message>
        <source>Select none</source>
        <translation>選択を解除</translation>
    </message>
    <message>
        <source>Rows included: {used} of {total}.</source>
        <translation>{total} 行のうち {used} 行を使います。</translation>
    </message>
    <message>
        <source>Show included rows only</source>
        <translation>使用する行だけを表示</translation>
    </message>
    <message>
        <source>Included and excluded rows</source>
        <translation>使用する行と除外する行</translation>
    </message>
    <message>
        <source>Reuse import settings</source>
        <translation>前回の設定を使う</translation>
    </message>
    <message>
        <source>Reuse the last import&apos;s settings, and skip the files that have been imported.</source>
        <translation>前回の読み込み設定を使い、読み込み済みのファイルは飛ばします。</translation>
    </message>
    <message>
        <source>Excluded: {rows}</source>
        <translation>除外: {rows}</translation>
    </message>
    <message>
        <source>Rows excluded as invalid: {count}.</source>
        <translation>誤りのために除外した行: {count}。</translation>
    </message>
    <message>
        <source>Include rows where</source>
        <translation>使用する行の条件</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Include only rows with “{value}”</source>
        <translation>「{value}」の行だけを使う</translation>
    </message>
    <message>
        <source>Exclude rows with “{value}”</source>
        <translation>「{value}」の行を除外する</translation>
    </message>
    <message>
        <source>The last import&apos;s settings do not fit these files. {problem}</source>
        <translation>前回の読み込み設定は、これらのファイルに合いません。{problem}</translation>
    </message>
    <message>
        <source>Response coding</source>
        <translation>反応のコーディング</translation>
    </message>
    <message>
        <source>Then review the duplicates ({count})</source>
        <translation>続けて重複を確認する（{count} 組）</translation>
    </message>
    <message>
        <source>Import log</source>
        <translation>読み込みログ</translation>
    </message>
    <message>
        <source>The copy holds nobody else&apos;s judgements or notes. You can both go on working, and you can merge their file as often as you like.</source>
        <translation>コピーには、ほかの人の判定やメモは含まれません。双方が作業を続けられ、相手のファイルは何度でも統合できます。</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>あなたの名前</translation>
    </message>
    <message>
        <source>It names your judgements in reports.</source>
        <translation>レポートで、あなたの判定に付く名前です。</translation>
    </message>
    <message>
        <source>Send a copy to a colleague</source>
        <translation>共同レビュアーにコピーを送る</translation>
    </message>
    <message>
        <source>Colleague&apos;s name</source>
        <translation>共同レビュアーの名前</translation>
    </message>
    <message>
        <source>Share (%)</source>
        <translation>割合（%）</translation>
    </message>
    <message>
        <source>Save the copy…</source>
        <translation>コピーを保存…</translation>
    </message>
    <message>
        <source>Merge a colleague&apos;s judgements</source>
        <translation>共同レビュアーの判定を統合</translation>
    </message>
    <message>
        <source>(Me)</source>
        <translation>（自分）</translation>
    </message>
    <message>
        <source>(Do not merge)</source>
        <translation>（統合しない）</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>統合</translation>
    </message>
    <message>
        <source>Enter your name.</source>
        <translation>あなたの名前を入力してください。</translation>
    </message>
    <message>
        <source>All ({count})</source>
        <translation>すべて（{count}）</translation>
    </message>
    <message>
        <source>Those that I have judged ({count})</source>
        <translation>自分が判定済みのもの（{count}）</translation>
    </message>
    <message>
        <source>Those that I have not judged ({count})</source>
        <translation>自分が未判定のもの（{count}）</translation>
    </message>
    <message>
        <source>A random share</source>
        <translation>無作為に選んだ一部</translation>
    </message>
    <message>
        <source>A share is above 0% and at most 100%.</source>
        <translation>割合は 0% より大きく 100% 以下にしてください。</translation>
    </message>
    <message>
        <source>{name} ({count} judged)</source>
        <translation>{name}（判定 {count} 件）</translation>
    </message>
    <message>
        <source>Choose whose judgements to merge.</source>
        <translation>統合する判定を選んでください。</translation>
    </message>
    <message>
        <source>Whose judgements are these?</source>
        <translation>これは誰の判定ですか？</translation>
    </message>
    <message>
        <source>Facet by</source>
        <translation>パネル分け</translation>
    </message>
    <message>
        <source>Size and font</source>
        <translation>サイズとフォント</translation>
    </message>
    <message>
        <source>Default figure</source>
        <translation>既定の図</translation>
    </message>
    <message>
        <source>Best position</source>
        <translation>最適な位置</translation>
    </message>
    <message>
        <source>Quantity</source>
        <translation>表示する量</translation>
    </message>
    <message>
        <source>Panels per row</source>
        <translation>横に並べる数</translation>
    </message>
    <message>
        <source>Panel labels</source>
        <translation>パネルラベル</translation>
    </message>
    <message>
        <source>Include</source>
        <translation>含める</translation>
    </message>
    <message>
        <source>Include row</source>
        <translation>行を含める</translation>
    </message>
    <message>
        <source>Exclude row</source>
        <translation>行を除外</translation>
    </message>
    <message>
        <source>Clear this to exclude the row without deleting it.</source>
        <translation>チェックを外すと、行を削除せずに分析から除外します。</translation>
    </message>
    <message>
        <source>Sigmoids are ranked by marginal likelihood. Double-click one to use it.</source>
        <translation>周辺尤度の高い順です。ダブルクリックするとその関数形を使います。</translation>
    </message>
    <message>
        <source>Pairwise comparison</source>
        <translation>2 条件の比較</translation>
    </message>
    <message>
        <source>Summary of effects</source>
        <translation>効果の要約</translation>
    </message>
    <message>
        <source>Random effects</source>
        <translation>変量効果</translation>
    </message>
    <message>
        <source>Exclude a participant</source>
        <translation>参加者を除外</translation>
    </message>
    <message>
        <source>Edit covariates</source>
        <translation>共変量の編集</translation>
    </message>
    <message>
        <source>Enter a value, or exclude the participant.</source>
        <translation>値を入力するか、この参加者を除外してください。</translation>
    </message>
    <message>
        <source>Clear the tick to exclude this participant from the group analysis. Their curves are kept.</source>
        <translation>チェックを外すと、この参加者を集団の分析から除外します。曲線は残ります。</translation>
    </message>
    <message>
        <source>In the model</source>
        <translation>モデルに含める</translation>
    </message>
    <message>
        <source>Tick a covariate to see how the level and each effect depend on it.</source>
        <translation>共変量にチェックを入れると、全体の値と各効果がそれによってどう変わるかが分かります。</translation>
    </message>
    <message>
        <source>Level order</source>
        <translation>水準の順序</translation>
    </message>
    <message>
        <source>Use as participant ID</source>
        <translation>参加者 ID にする</translation>
    </message>
    <message>
        <source>Use as covariate</source>
        <translation>共変量にする</translation>
    </message>
    <message>
        <source>Fit a slope to this number, in place of comparing each of its values with the others.</source>
        <translation>値どうしを 1 つずつ比べる代わりに、この数値に対する傾きを推定します。</translation>
    </message>
    <message>
        <source>Set the participant ID</source>
        <translation>参加者 ID を指定</translation>
    </message>
    <message>
        <source>Curve labels</source>
        <translation>曲線のラベル</translation>
    </message>
    <message>
        <source>Law over {factor}</source>
        <translation>{factor} の法則</translation>
    </message>
    <message>
        <source>Choose a law</source>
        <translation>法則の選択</translation>
    </message>
    <message>
        <source>Fit a law to the estimates y, as a function of this factor&apos;s value x.</source>
        <translation>推定値 y に、この要因の値 x の関数として法則を当てはめます。</translation>
    </message>
    <message>
        <source>No law</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Read a table with a row for each participant and a column for each number, such as age.</source>
        <translation>1 行が 1 人の参加者で、年齢などの数値が列になっている表を読み込みます。</translation>
    </message>
    <message>
        <source>Covariates</source>
        <translation>共変量</translation>
    </message>
    <message>
        <source>Add a covariate, and then type each participant&apos;s value.</source>
        <translation>共変量を追加し、各参加者の値を入力します。</translation>
    </message>
    <message>
        <source>Remove the selected covariate and its values.</source>
        <translation>選択した共変量とその値を削除します。</translation>
    </message>
    <message>
        <source>Import a table of participants</source>
        <translation>参加者の表の読み込み</translation>
    </message>
    <message>
        <source>Name of the covariate</source>
        <translation>共変量の名前</translation>
    </message>
    <message>
        <source>The observer&apos;s task. It sets the curve&apos;s lower and upper asymptotes.</source>
        <translation>観察者に求めた判断です。曲線の下側と上側の漸近値が決まります。</translation>
    </message>
    <message>
        <source>The sigmoid of the psychometric function. Weibull is Gumbel on a log axis.</source>
        <translation>精神測定関数の関数形です。ワイブルは対数軸上のガンベルです。</translation>
    </message>
    <message>
        <source>Maximum λ</source>
        <translation>λ の上限</translation>
    </message>
    <message>
        <source>The guess rate: the curve&apos;s lower asymptote.</source>
        <translation>推測率（曲線の下側の漸近値）です。</translation>
    </message>
    <message>
        <source>The lapse rate: 1 minus the curve&apos;s upper asymptote.</source>
        <translation>ラプス率（1 から曲線の上側の漸近値を引いた値）です。</translation>
    </message>
    <message>
        <source>Variance between blocks in excess of binomial variance.</source>
        <translation>二項分布の分散を超える、ブロック間のばらつきです。</translation>
    </message>
    <message>
        <source>Matched terms</source>
        <translation>一致した検索語</translation>
    </message>
    <message>
        <source>The next conflict (→).</source>
        <translation>次の不一致（→）。</translation>
    </message>
    <message>
        <source>Resolve a conflict</source>
        <translation>不一致の解決</translation>
    </message>
    <message>
        <source>Miss weight 1/c</source>
        <translation>見落としの重み 1/c</translation>
    </message>
    <message>
        <source>The cost of a false negative (a miss), relative to a false positive. That is 1/c.</source>
        <translation>偽陽性（関連のない文献の検索）1 件に対する、偽陰性（見落とし）1 件のコストです。1/c に等しくなります。</translation>
    </message>
    <message>
        <source>Target recall %</source>
        <translation>目標再現率 %</translation>
    </message>
    <message>
        <source>How θ is estimated. Pooled is partial pooling: sparse categories are shrunk towards similar ones.</source>
        <translation>θ の推定法です。部分プーリングでは、件数の少ないカテゴリーの推定値を、似たカテゴリーの値に向けて縮小します。</translation>
    </message>
    <message>
        <source>The pseudocount added to every cell.</source>
        <translation>すべてのセルに加える擬似度数です。</translation>
    </message>
    <message>
        <source>Non-random (ranked, known or selected)</source>
        <translation>無作為でない（優先度順・既知・手動選択）</translation>
    </message>
    <message>
        <source>Exclude with reason</source>
        <translation>理由を選んで除外</translation>
    </message>
    <message>
        <source>The SD of the differences that you would expect if there were an effect. It changes only the Bayes factors. For μ it is in units of the axis (log₁₀ on a log axis); for σ and C it is the natural logarithm of a ratio.</source>
        <translation>効果があるとした場合に予想される差の標準偏差です。変わるのはベイズファクターだけです。μ では軸の単位（対数軸では log₁₀）、σ と C では比の自然対数で表します。</translation>
    </message>
    <message>
        <source>Clear a judgement</source>
        <translation>判定の消去</translation>
    </message>
    <message>
        <source>Press {key} for “{name}”. Delete clears the judgement.</source>
        <translation>{key} キーで「{name}」と判定します。Delete で判定を消去します。</translation>
    </message>
    <message>
        <source>Selected by</source>
        <translation>選択方法</translation>
    </message>
    <message>
        <source>Unjudged</source>
        <translation>未判定</translation>
    </message>
    <message>
        <source>Conflict</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>The stage, with its number of open conflicts.</source>
        <translation>段階と、その未解決の不一致の件数。</translation>
    </message>
    <message>
        <source>The reviewers&apos; judgements</source>
        <translation>各レビュアーの判定</translation>
    </message>
    <message>
        <source>Remove a colleague</source>
        <translation>共同レビュアーを削除</translation>
    </message>
    <message>
        <source>Their judgements are removed too.</source>
        <translation>その人の判定も削除されます。</translation>
    </message>
    <message>
        <source>Conflict {number} of {count}. A resolution changes nobody&apos;s judgement.</source>
        <translation>不一致 {number} / {count}。最終判定を付けても、各自の判定は変わりません。</translation>
    </message>
    <message>
        <source>Records judged</source>
        <translation>判定したレコード数</translation>
    </message>
    <message>
        <source>Send a copy…</source>
        <translation>コピーを送る…</translation>
    </message>
    <message>
        <source>A file for a colleague, without anybody else&apos;s judgements.</source>
        <translation>ほかの人の判定を含まない、共同レビュアー用のファイルです。</translation>
    </message>
    <message>
        <source>Merge their file…</source>
        <translation>返送ファイルを統合…</translation>
    </message>
    <message>
        <source>Merge a colleague&apos;s judgements. You can merge a later version of the file at any time.</source>
        <translation>共同レビュアーの判定を統合します。更新されたファイルはいつでも統合し直せます。</translation>
    </message>
    <message>
        <source>No record has been judged by two reviewers at this stage.</source>
        <translation>この段階で 2 人のレビュアーが判定したレコードはまだありません。</translation>
    </message>
    <message>
        <source>Every conflict of this stage is resolved. Back (←) shows them again.</source>
        <translation>この段階の不一致はすべて解決しました。「戻る」（←）で見直せます。</translation>
    </message>
    <message>
        <source>There are no conflicts at this stage. Merge your colleague&apos;s file when it comes back.</source>
        <translation>この段階に不一致はありません。共同レビュアーからファイルが戻ったら統合してください。</translation>
    </message>
    <message>
        <source>Seed query</source>
        <translation>初期検索語</translation>
    </message>
    <message>
        <source>Keywords (optional)</source>
        <translation>キーワード（省略可）</translation>
    </message>
    <message>
        <source>Import papers that you know to be relevant. They train the ranking model, and bias no estimate.</source>
        <translation>関連ありと分かっている文献を読み込みます。順位付けの学習に使われ、推定値を偏らせることはありません。</translation>
    </message>
    <message>
        <source>Screen skipped records</source>
        <translation>後回しのレコードを判定</translation>
    </message>
    <message>
        <source>Add a colleague…</source>
        <translation>共同レビュアーを追加…</translation>
    </message>
    <message>
        <source>Priority order</source>
        <translation>優先度順</translation>
    </message>
    <message>
        <source>Training the ranking model…</source>
        <translation>順位付けのモデルを学習しています…</translation>
    </message>
    <message>
        <source>Every new record of the update is judged.</source>
        <translation>更新検索の新しいレコードをすべて判定しました。</translation>
    </message>
    <message>
        <source>The sample is complete. See the Categories page, raise the sample size, or continue in priority order.</source>
        <translation>標本の判定が終わりました。「カテゴリー」のページを見るか、標本を大きくするか、優先度順で続けてください。</translation>
    </message>
    <message>
        <source>Records come at random until a ranking is ready. It needs a relevant record or a seed query.</source>
        <translation>順位付けができるまでは無作為に表示します。順位付けには関連文献か初期検索語が必要です。</translation>
    </message>
    <message>
        <source>Screening cost c</source>
        <translation>スクリーニングのコスト c</translation>
    </message>
    <message>
        <source>The cost of screening an irrelevant record, relative to a miss. At 0.02, one relevant record is worth screening 50.</source>
        <translation>見落とし 1 件に対する、関連のないレコード 1 件を読むコストです。0.02 なら、関連文献 1 件のために 50 件読む価値があります。</translation>
    </message>
    <message>
        <source>Stopping rule: cost (estimate)</source>
        <translation>停止規則：コスト（推定）</translation>
    </message>
    <message>
        <source>Stopping rule: recall (test)</source>
        <translation>停止規則：再現率（検定）</translation>
    </message>
    <message>
        <source>Input syntax</source>
        <translation>入力の構文</translation>
    </message>
    <message>
        <source>At the current cost</source>
        <translation>現在のコストで</translation>
    </message>
    <message>
        <source>Retrieval performance</source>
        <translation>検索性能</translation>
    </message>
    <message>
        <source>Expand</source>
        <translation>検索語の拡張</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>構文の変換</translation>
    </message>
    <message>
        <source>The cost of screening one irrelevant record, where missing a relevant record costs 1. Reviews take 0.02 to 0.1.</source>
        <translation>関連レコードの見落としを 1 としたときの、関連のないレコード 1 件を読むコストです。レビューでは 0.02〜0.1 が目安です。</translation>
    </message>
    <message>
        <source>Use blocks as classifiers</source>
        <translation>ブロックを分類子にする</translation>
    </message>
    <message>
        <source>Export records…</source>
        <translation>レコードを書き出す…</translation>
    </message>
    <message>
        <source>System</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>More files with the last settings…</source>
        <translation>前回の設定でファイルを追加…</translation>
    </message>
    <message>
        <source>A folder&apos;s new files with the last settings…</source>
        <translation>前回の設定でフォルダーの新しいファイルを追加…</translation>
    </message>
    <message>
        <source>A colleague&apos;s judgements…</source>
        <translation>共同レビュアーの判定…</translation>
    </message>
    <message>
        <source>Posterior grid…</source>
        <translation>事後分布の格子…</translation>
    </message>
    <message>
        <source>Records retrieved by the strategy…</source>
        <translation>検索戦略で検索されるレコード…</translation>
    </message>
    <message>
        <source>A copy for a colleague…</source>
        <translation>共同レビュアー用のコピー…</translation>
    </message>
    <message>
        <source>Worked calculation</source>
        <translation>計算過程</translation>
    </message>
    <message>
        <source>Posterior distribution</source>
        <translation>事後分布</translation>
    </message>
    <message>
        <source>Each stem shows how far a point lies from the best curve. About 19 in 20 should end inside the band, with no pattern. The predictive p is the chance that the model would give data that fit worse than yours; below 0.05, doubt the model. The sigmoid comparison gives each sigmoid&apos;s posterior probability.</source>
        <translation>縦線は、各点が最もよく合う曲線からどれだけ離れているかを示します。およそ 20 本中 19 本が帯の中に収まり、規則性がなければ問題ありません。事後予測 p 値は、手元のデータより当てはまりの悪いデータをモデルが生む確率で、0.05 を下回ればモデルを疑ってください。「関数形の比較」は、各関数形の事後確率を示します。</translation>
    </message>
    <message>
        <source>The import dialog guesses what each column holds, and says below the preview which curves will result and which rows are excluded. Filters keep or drop rows, Recode turns codes into numbers, and Response coding says what each response means. Participants come from a column or from the files&apos; names, and are never pooled unless you ask. The project keeps these steps for next week&apos;s files.</source>
        <translation>読み込みの画面は各列の内容を推測し、できる曲線と除外する行をプレビューの下に示します。絞り込みで使う行を選び、「値の置き換え」でコードを数値にし、「反応のコーディング」で各反応の意味を指定します。参加者は列またはファイル名から決まり、指定しない限り合算されません。手順はプロジェクトに保存され、後で追加するファイルにも使えます。</translation>
    </message>
    <message>
        <source>Give each curve a participant and a level of each factor. A factor may vary within or between participants, and cells may be missing. Clear a participant&apos;s tick to exclude them from the group; their curves are kept, and the reason goes into the methods text.</source>
        <translation>各曲線に参加者と各要因の水準を付けます。要因は参加者内でも参加者間でもよく、欠けたセルがあってもかまいません。参加者のチェックを外すと集団の分析から除外されます。曲線は残り、理由は方法の文章に入ります。</translation>
    </message>
    <message>
        <source>A category is one combination of classifiers. Its ratio is its relevant documents per irrelevant one. It is worth retrieving when the ratio reaches c, the cost of a false positive relative to a miss. Filled dots are retrieved. Bars are 95% intervals, and P(≥ c) in the table is the probability that the true ratio reaches c.</source>
        <translation>カテゴリーは分類子の組合せの一つです。比は、関連のない文献 1 件あたりの関連のある文献の数です。比が c（見落とし 1 件に対する、偽陽性 1 件のコスト）以上なら、検索する価値があります。塗りつぶした点が検索するカテゴリー、縦棒は 95% 確信区間です。表の P(≥ c) は、真の比が c 以上である確率です。</translation>
    </message>
    <message>
        <source>Worked calculation (F4) sets out the open tab&apos;s formulas with your numbers. The textbook&apos;s Table 5.2 looks for papers that apply operations research (OR) to a library&apos;s reading service, with four classifiers: reading, OR, library, and reading with OR. It gives only symbols, so the example&apos;s counts are simulated.</source>
        <translation>「計算過程」（F4）は、開いているタブの式を、入力した数値とともに示します。教科書の表 5.2 は、図書館の閲覧業務にオペレーションズ・リサーチ（OR）を使った文献を探す例で、分類子は「閲覧」「OR」「図書館」「閲覧・OR」の四つです。教科書には記号しかないため、例の件数は模擬データです。</translation>
    </message>
    <message>
        <source>Recall is the share of all relevant documents that you retrieve. Precision is the share of what you retrieve that is relevant. Lowering c moves the diamond to the right: you miss less and read more. Expected loss is the value missed plus c for each false positive, per document.</source>
        <translation>再現率は、関連のある文献全体のうち検索される割合です。適合率は、検索した文献のうち関連のあるものの割合です。c を下げるとひし形は右へ動き、見落としが減って読む量が増えます。期待損失は、見落とした価値に偽陽性 1 件あたり c を加えたもので、文献 1 件あたりの値です。</translation>
    </message>
    <message>
        <source>The format is recognised by content, and labels from ASReview, Rayyan, Abstrackr and EPPI-Reviewer come along. A record that an earlier file has is merged into it. Duplicates within one file stay until you tick them in Edit &gt; Find duplicate records, which also undoes any merge. If letters look wrong, choose another encoding in the import dialog.</source>
        <translation>形式は内容から判別され、ASReview、Rayyan、Abstrackr、EPPI-Reviewer のラベルも読み込まれます。先のファイルにあるレコードはそれに統合されます。1 つのファイル内の重複は、「編集 &gt; 重複レコードを探す」でチェックを付けるまで残ります。どの統合も同じ画面で取り消せます。文字化けする場合は、読み込みの画面で別の文字コードを選んでください。</translation>
    </message>
    <message>
        <source>The plot flattens as the ranking runs out of relevant records. The first stopping rule estimates whether the next record is still worth reading at the cost c; it promises no recall. The second is a statistical test of how much you have found, and is the one to report. Recall and precision of a query come only from a random sample, since known papers and ranked records would flatter it.</source>
        <translation>関連文献が尽きてくると、図は平らになります。1 つめの停止規則は、次のレコードがコスト c に見合うかを推定するもので、再現率は約束しません。2 つめは、どれだけ見つかったかの統計的検定で、報告にはこちらを使います。検索式の再現率と適合率は無作為標本だけから求めます。既知の文献や優先度順のレコードでは、実際より良く見えるためです。</translation>
    </message>
    <message>
        <source>Beside each line stand the records that it finds, and the relevant ones among them. A good block retrieves nearly all the relevant records and few of the others; drop one whose two bars are alike. Words that you add after seeing what was missed do not raise the recall until you judge more, because the same records cannot both shape a strategy and test it.</source>
        <translation>各行の横に、検索されるレコード数とそのうちの関連レコード数を示します。よいブロックは関連レコードをほぼすべて検索し、それ以外はあまり検索しません。2 本の棒が同じくらいのブロックは外してください。検索漏れを見てから加えた語は、さらに判定するまで再現率を上げません。同じレコードを検索戦略の作成と検証の両方には使えないからです。</translation>
    </message>
    <message>
        <source>Add files with the last settings</source>
        <translation>前回の設定でファイルを追加</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>{name} has changed on disk since it was opened. Saving would replace those changes.</source>
        <translation>{name} は、開いた後にディスク上で変更されています。保存するとその変更は失われます。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>保存しています…</translation>
    </message>
    <message>
        <source>Kakushin closed before “{name}” was saved. Restore your work as it was at {time}?</source>
        <translation>「{name}」を保存する前に Kakushin が終了しました。{time} 時点の作業を復元しますか。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Kakushin projects</source>
        <translation>Kakushin プロジェクト</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>開き直し</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>後で</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Don&apos;t save</source>
        <translation>保存しない</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>無題</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄</translation>
    </message>
    <message>
        <source>Database exports</source>
        <translation>データベースの書き出しファイル</translation>
    </message>
    <message>
        <source>Import known relevant papers</source>
        <translation>既知の関連文献の読み込み</translation>
    </message>
    <message>
        <source>{name}: {count} records.</source>
        <translation>{name}: {count} 件。</translation>
    </message>
    <message>
        <source>Looking for duplicates…</source>
        <translation>重複を探しています…</translation>
    </message>
    <message>
        <source>No duplicates were found.</source>
        <translation>重複は見つかりませんでした。</translation>
    </message>
    <message>
        <source>Merging…</source>
        <translation>統合しています…</translation>
    </message>
    <message>
        <source>Unsaved work cannot be backed up, so save often.</source>
        <translation>未保存の作業をバックアップできません。こまめに保存してください。</translation>
    </message>
    <message>
        <source>{name} has the same records as this project. Whose judgements does it hold?</source>
        <translation>{name} のレコードはこのプロジェクトと同じです。誰の判定ですか？</translation>
    </message>
    <message>
        <source>Add a colleague</source>
        <translation>共同レビュアーを追加</translation>
    </message>
    <message>
        <source>Projects and exports</source>
        <translation>プロジェクトと出力ファイル</translation>
    </message>
    <message>
        <source>{name} has the same records, so it adds judgements and is not counted as a database.</source>
        <translation>{name} は同じレコードのファイルなので、判定だけを追加し、データベースとしては数えません。</translation>
    </message>
    <message>
        <source>The copy would overwrite your own project. Choose another name.</source>
        <translation>コピーが自分のプロジェクトを上書きしてしまいます。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>A colleague&apos;s</source>
        <translation>共同レビュアーの判定</translation>
    </message>
    <message>
        <source>Mine</source>
        <translation>自分の判定</translation>
    </message>
    <message>
        <source>Main actions</source>
        <translation>主な操作</translation>
    </message>
    <message>
        <source>Open a saved project.</source>
        <translation>保存したプロジェクトを開きます。</translation>
    </message>
    <message>
        <source>Save the project, with both tabs.</source>
        <translation>両方のタブの内容をプロジェクトに保存します。</translation>
    </message>
    <message>
        <source>The textbook&apos;s steps, with your own numbers.</source>
        <translation>教科書の計算手順を、入力した数値で示します。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>書き出し</translation>
    </message>
    <message>
        <source>Analyses</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>例</translation>
    </message>
    <message>
        <source>This needs two or more participants, or a factor with two or more levels.</source>
        <translation>2 人以上の参加者か、2 水準以上の要因が必要です。</translation>
    </message>
    <message>
        <source>Check the fits</source>
        <translation>当てはめを確認</translation>
    </message>
    <message>
        <source>The effect of each factor, and the evidence for or against it.</source>
        <translation>各要因の効果と、それを支持または否定する証拠です。</translation>
    </message>
    <message>
        <source>Screen records</source>
        <translation>スクリーニング</translation>
    </message>
    <message>
        <source>Screen the records in priority order.</source>
        <translation>優先度順にレコードをスクリーニングします。</translation>
    </message>
    <message>
        <source>Test, expand and translate a search strategy.</source>
        <translation>検索戦略を検証し、検索語を拡張し、データベースの構文に変換します。</translation>
    </message>
    <message>
        <source>Enter a number.</source>
        <translation>数値を入力してください。</translation>
    </message>
    <message>
        <source>Enter both numbers.</source>
        <translation>両方の数値を入力してください。</translation>
    </message>
    <message>
        <source>Updating…</source>
        <translation>更新しています…</translation>
    </message>
    <message>
        <source>Paste the search exactly as it was run.</source>
        <translation>実行した検索式をそのまま貼り付けます。</translation>
    </message>
    <message>
        <source>Files with the same name here add up.</source>
        <translation>この名前が同じファイルの件数は合算されます。</translation>
    </message>
    <message>
        <source>Any limit of date, language or study design, or “None”.</source>
        <translation>年、言語、研究デザインなどの制限です。なければ「なし」と入力します。</translation>
    </message>
    <message>
        <source>The year, month and day.</source>
        <translation>年月日を入力します。</translation>
    </message>
    <message>
        <source>YYYY-MM-DD</source>
        <translation>年-月-日</translation>
    </message>
    <message>
        <source>All but databases and registers are the PRISMA diagram&apos;s other methods.</source>
        <translation>データベースと研究登録以外は、PRISMA フロー図の「その他の方法」に入ります。</translation>
    </message>
    <message>
        <source>An update has its own queue, filter and PRISMA counts.</source>
        <translation>更新検索は、判定の順番、絞り込み、PRISMA の件数が別になります。</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>切り取り</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>貼り付け</translation>
    </message>
</context>
</TS>

# What mail programs write above the message that a reply quotes. Letter case does not matter.

# A line with only one of these, between dashes or not, starts the quoted message.
banners: [
  original message, forwarded message, begin forwarded message, reply message, replied message, original, original email,
  元のメッセージ, 転送メッセージ, 転送されたメッセージ, オリジナルメッセージ, 原始邮件, 回复的原邮件, 原始郵件, 원본 메일, 원본 메시지,
  ursprüngliche nachricht, original-nachricht, weitergeleitete nachricht, message d'origine, message transféré, mensaje original,
  mensagem original, messaggio originale, oorspronkelijk bericht, исходное сообщение, пересылаемое сообщение,
]

# The header that names the sender, and the headers that come next.
from: [from, 差出人, 送信者, 送信元, 发件人, 寄件者, 보낸 사람, 보낸사람, von, de, da, van, från, fra, od, от]
headers: [
  sent, date, to, cc, subject, reply-to, 送信日時, 日時, 日付, 宛先, 件名, 发送时间, 收件人, 主题, 寄件日期, 보낸 날짜, 받는 사람,
  gesendet, datum, an, betreff, envoyé, à, objet, enviado, enviado el, enviada em, para, inviato, verzonden, отправлено, кому,
]

# A word of the line that introduces the quoted message, as in "On 5 May 2026, Ann wrote:".
wrote: [wrote, writes, のメール, のメッセージ, 書きました, 写道, 寫道, 작성, schrieb, a écrit, escribió, escreveu, ha scritto, schreef, skrev, написал]

# The address of GitHub's notifications, and what GitHub puts in place of any address in a mail.
addresses: [notifications@github.com, "@reply.github.com", "***@***.***"]

# Regular expressions for other lines that introduce the quoted message, with neither a date nor an address.
openings: ['さんは書きました:$', 'left a comment \([\w.-]+/[\w.-]+#\d+\)$', 'class="email-hidden-reply"']

# The end of GitHub's notifications.
footers: [reply to this email directly]

# How the lines start that phones add under a reply. They end a command's text.
signatures: [sent from my, sent from outlook, sent from yahoo mail, get outlook for, iphoneから送信, ipadから送信]

"""Words that say nothing about a subject, casefolded."""


def word_set(words: str) -> frozenset[str]:
    """The words of a list written with spaces between them."""
    return frozenset(words.split())


ENGLISH = word_set("""
    a about above across after again against ago ah ain't aint all almost along already also although always
    am amid among amp an and another any anybody anyone anything anyway anywhere are aren't arent around as at
    away be became because become becomes been before behind being below beside besides between beyond both
    but by ca came can can't cannot cant come comes coming could couldn't couldnt d despite did didn't didnt
    do does doesn't doesnt doing don't done dont down during each either else enough etc even ever every
    everybody everyone everything everywhere few for from further get gets getting go goes going gone gonna
    got gotta had hadn't haha has hasn't have haven't havent having he hence her here hers herself hes hey him
    himself his how however i id if im in indeed inside instead into is isn't isnt it its itself ive just
    least less let lets like ll lmao lol m made make makes making many may maybe me meanwhile might mine more
    most mr mrs ms mt much must mustn't my myself n't near neither never no nobody none nor not nothing now
    nowhere of off often oh ok okay omg on once one ones only onto or other others otherwise ought our ours
    ourselves out over own per perhaps please pls quite rather re really rt s said same say saying says shall
    she shes should shouldn't shouldnt since so some somebody someone something sometimes somewhere still such
    t than that thats the their theirs them themselves then there therefore theres these they theyre thing
    things this tho those though through throughout thru thus till to too toward towards u under unless until
    up upon ur us ve very via w wanna was wasn't wasnt we well went were weren't what whatever whats when
    whenever where whereas wherever whether which while who whoever whom whose why will with within without wo
    won't wont would wouldn't wouldnt y'all ya yeah yes yet you your youre yours yourself yourselves
    's 'd 'm 're 've 'll
""")

# The commonest function words of other languages in the Latin script, less those that are English words.
FOREIGN = (
    word_set("""
    al algo aquí como con cuando de del desde donde el ella ellos en entre es esa ese eso esta está están este
    esto estoy fue gracias hasta hoy la las le les lo los más mi mis muy nos nuestra nuestro para pero por
    porque que qué se ser si sí sobre su sus también te tengo tiene todo todos tu un una unos y
    à au aux avec c'est ce ces cette dans des du elle est et été être il ils j'ai je leur mais mes mon ne
    notre nous ou où pas qui sa ses sont suis sur très une votre vous
    aber auch auf aus bei das dass dem den der ein eine einem einen einer für habe haben heute ich ihr ist
    kein mein meine meinen mich mir mit nach nicht noch nur oder schon sehr sich sie sind über und uns vom von
    wenn werden wie wir wird zu zum zur
    ao às com da das dos é ela ele em eu foi hoje isso já meu minha muito na não nas os pela pelo são seu sua
    tem um uma você
    alla anche che ci degli dei della delle di è gli ho mia mio nel nella oggi perché più questa questo sono
    aan als bij dat deze dit een heb heeft het hij ik jij maar mijn naar niet nog ook te uit voor wij zijn
    är att av det ett för har inte jag och på som ikke jeg og til
    jest już nie się że ale jak ve bir bu çok için ile
    aku dan dari dengan ini itu saya tidak untuk yang ang mga ng
""")
    - ENGLISH
)

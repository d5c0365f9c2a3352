<ads><ad id="17" lang="fr"><title>Cuisinier</title><entry>Vous préparez les repas.</entry><entry/><entry>Lieu : Genève</entry></ad></ads>
